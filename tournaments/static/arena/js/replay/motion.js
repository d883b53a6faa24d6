// Cards between frames. A picture depends on the time alone, so it holds at any speed.

import { origin } from "./layout.js";

const BOUNCE = 260;
/** The share of a flight, either side of its middle, in which a card turns over. */
const TURN = 0.15;
const ABOVE_THE_PILES = 100;
/** How many frames either side of the playhead can have a card in the air. */
const NEIGHBORS = 24;
/** The share of their time for which cards lie still first, so that a call can be read. */
export const HOLD = { round_ended: 0.45, centers_recycled: 0.25, spit_called: 0.35 };

const clamp = (share) => Math.min(1, Math.max(0, share));
const ease = (share) => share * share * (3 - 2 * share);
const mix = (from, to, share) => from + (to - from) * share;

function progress(frame, time) {
  const hold = HOLD[frame.type] ?? 0;
  return clamp(((time - frame.start) / (frame.due - frame.start) - hold) / (1 - hold));
}

function between(from, to, share) {
  const moved = ease(share);
  return {
    ...from,
    x: mix(from.x, to.x, moved),
    y: mix(from.y, to.y, moved),
    angle: mix(from.angle, to.angle, moved),
    z: ABOVE_THE_PILES + (share < 0.5 ? from.z : to.z),
    up: share < 0.5 ? from.up : to.up,
    width: from.up === to.up ? 1 : clamp(Math.abs(share - 0.5) / TURN),
  };
}

function fly(picture, frame, share, nearSeat, mark) {
  const { card, place } = frame.reach;
  const from = picture.get(card);
  const to = { ...from, ...origin(place, nearSeat) };
  picture.set(card, { ...between(from, to, share), mark });
}

function bounceMisses(picture, { frames, index, time }, nearSeat) {
  for (const frame of frames.slice(Math.max(0, index - NEIGHBORS), index + 1)) {
    const left = 1 - (time - frame.end) / BOUNCE;
    if (frame.type === "card_missed" && left > 0) {
      fly(picture, frame, progress(frame, frame.end) * left, nearSeat, "missed");
    }
  }
}

function flyReaches(picture, { frames, index, time }, nearSeat) {
  for (const frame of frames.slice(index + 1, index + NEIGHBORS)) {
    if (frame.reach && frame.start < time) {
      fly(picture, frame, progress(frame, time), nearSeat, "flying");
    }
  }
}

function sweep(picture, targets, share) {
  for (const [card, to] of targets) {
    const from = picture.get(card);
    if (from.place !== to.place) picture.set(card, between(from, to, share));
  }
}

/** Move the cards of `picture`, which shows the playhead's frame, on to the playhead's time. */
export function advance(picture, playhead, spotsOf, nearSeat) {
  const next = playhead.frames[playhead.index + 1];
  bounceMisses(picture, playhead, nearSeat);
  flyReaches(picture, playhead, nearSeat);
  const share = next && !next.reach ? progress(next, playhead.time) : 0;
  if (share > 0) sweep(picture, spotsOf(next), share);
}
