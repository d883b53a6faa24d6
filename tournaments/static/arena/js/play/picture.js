// Where every card is heading at this moment: the game's frame, and what is moving on top of it.

import { isCenter } from "../replay/layout.js";
import { HOLD } from "../replay/motion.js";
import { reducedMotion } from "./cards.js";

const ABOVE_THE_PILES = 100;
/** How long a card takes when the server hasn't said: on its way out, back, or into the hand. */
const FLIGHT = 240;
const RETURN = 260;
const LIFT = { y: -1.5, time: 70 };
/** For how long a card that lost its race is marked. */
const STING = 700;

const setsOff = ({ type, start, end }) => Math.ceil(start + (end - start) * (HOLD[type] ?? 0));

/** The times at which the picture changes by itself. */
export const changesOf = (frame) => [frame.start, setsOff(frame), frame.end, frame.end + STING];

/** With `hinting`, the cards that can be played are marked. */
export function pictureOf(game, hand, layout, hinting) {
  const { now, frame, moving } = game;
  const glides = !reducedMotion.matches;
  const sweep = glides && moving.find((next) => !next.reach && setsOff(next) <= now);
  const time = sweep ? sweep.end - now : RETURN;
  const spots = layout.spots((sweep || frame).piles).map((spot) => ({ ...spot, time }));
  const spotOf = (card) => spots.find((spot) => spot.card === card);

  function raise(card, mark, change = () => ({})) {
    const spot = spotOf(card);
    if (spot) Object.assign(spot, { mark, z: spot.depth + ABOVE_THE_PILES }, change(spot));
  }

  function fly(card, place, time, order) {
    const depth = spots.filter((spot) => spot.place === place).length;
    const { x, y, angle } = layout.spot(card, place, depth);
    raise(card, "flying", () => (glides ? { x, y, angle, time, z: 2 * ABOVE_THE_PILES + order } : {}));
  }

  if (sweep) {
    for (const spot of spots) if (isCenter(spot.place)) spot.z += ABOVE_THE_PILES;
    return spots;
  }
  if (hinting) for (const card of hand.playable) spotOf(card).mark = "fits";
  for (const { type, end, reach } of game.frames) {
    const isBack = type === "card_missed" && end <= now && now < end + STING;
    if (isBack && spotOf(reach.card)?.place.startsWith("pile")) raise(reach.card, "missed");
  }
  for (const { card } of hand.wishes) {
    raise(card, "held", ({ y }) => ({ y: y + LIFT.y, time: LIFT.time }));
  }
  moving.forEach(({ reach, due }, order) => reach && fly(reach.card, reach.place, due - now, order));
  for (const { card, center } of game.pending) if (card) fly(card, `center-${center}`, FLIGHT, 2);
  if (hand.held) {
    const { card, dx, dy } = hand.held;
    raise(card, "held", ({ x, y }) => ({ x: x + dx, y: y + dy, z: 3 * ABOVE_THE_PILES, time: 0 }));
  }
  return spots;
}
