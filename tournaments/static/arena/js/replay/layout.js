// Where things lie on the table, in hundredths of its width. table.css has a card's size.

const ROW_Y = { far: 2.6, near: 45.4 };
const CENTER_Y = 24;
const CENTER_X = { far: 34.6, near: 53 };
const ROW_X = { reserve: 2.6, pile0: 18.8, pile1: 44.6, pile2: 66.7, pile3: 85 };
export const FAN = 3.8;
export const THICKNESS = 0.025;

export const cardsOf = (pile) => pile.match(/../g) ?? [];
export const isFanned = (place) => place.startsWith("pile");
export const isCenter = (place) => place.startsWith("center");

/** The corner of a place such as "pile2-0", when `nearSeat` sits at the bottom. */
export function origin(place, nearSeat) {
  const [name, seat] = place.split("-");
  const side = Number(seat) === nearSeat ? "near" : "far";
  return isCenter(place) ? { x: CENTER_X[side], y: CENTER_Y } : { x: ROW_X[name], y: ROW_Y[side] };
}

/** The same small angle for a card every time, so that a center pile looks thrown. */
const tilt = (card) => ((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 3) % 11) - 5;

function spot(card, place, depth, height, nearSeat) {
  const { x, y } = origin(place, nearSeat);
  const base = { place, depth, x, y, z: depth + 1, angle: 0 };
  if (isFanned(place)) return { ...base, x: x + depth * FAN, up: depth === height - 1 };
  if (isCenter(place)) return { ...base, angle: tilt(card), up: true };
  return { ...base, x: x + depth * THICKNESS, y: y - depth * THICKNESS, up: false };
}

/** Each card's spot in a frame. */
export function spots(frame, places, nearSeat) {
  const entries = places.flatMap((place, index) => {
    const cards = cardsOf(frame.piles[index]);
    return cards.map((card, depth) => [card, spot(card, place, depth, cards.length, nearSeat)]);
  });
  return new Map(entries);
}
