// Where things lie on the table, in hundredths of its width. play.css has the same sizes.

import { FAN, THICKNESS, cardsOf, isCenter, isFanned, origin as replayOrigin } from "../replay/layout.js";

export const upright = matchMedia("(max-aspect-ratio: 4 / 5)");
export const FACE_DOWN = "??";

/** A small angle, so that a center pile looks thrown. */
const tilt = (depth) => ((depth * 7 + 3) % 11) - 5;

const WIDE = {
  card: { width: 12.4, height: 17.4 },
  fan: { x: FAN, y: 0 },
  origin(place, nearSeat) {
    const { x, y } = replayOrigin(place, nearSeat);
    // The rows are further apart than in a replay, to leave room for a drag.
    return { x, y: y * 1.07 };
  },
};

const TALL_X = { pile0: 3.4, pile1: 27.8, pile2: 52.2, pile3: 76.6 };
const TALL_MIDDLE_X = { "reserve far": 1.8, "center far": 28, "center near": 52, "reserve near": 77.6 };
const TALL = {
  card: { width: 20, height: 28 },
  fan: { x: 0, y: 2 },
  origin(place, nearSeat) {
    const [name, seat] = place.split("-");
    const side = Number(seat) === nearSeat ? "near" : "far";
    if (isFanned(place)) return { x: TALL_X[name], y: side === "near" ? 87.5 : 8.5 };
    return { x: TALL_MIDDLE_X[`${name} ${side}`], y: 50.5 };
  },
};

export class Layout {
  /** `seat` is the person's, which is at the bottom. */
  constructor(places, seat) {
    Object.assign(this, { places, seat });
  }

  get #shape() {
    return upright.matches ? TALL : WIDE;
  }

  get card() {
    return this.#shape.card;
  }

  origin(place) {
    return this.#shape.origin(place, this.seat);
  }

  /** Where `card` lies as the `depth`th of `place`. */
  spot(card, place, depth) {
    const { x, y } = this.origin(place);
    const { fan } = this.#shape;
    const base = { card, place, depth, x, y, z: depth + 1, angle: 0, up: card !== FACE_DOWN };
    if (isFanned(place)) return { ...base, x: x + depth * fan.x, y: y + depth * fan.y };
    if (isCenter(place)) return { ...base, angle: tilt(depth), up: true };
    return { ...base, x: x + depth * THICKNESS, y: y - depth * THICKNESS };
  }

  /** The spots of all 52 cards. */
  spots(piles) {
    return this.places.flatMap((place, index) =>
      cardsOf(piles[index]).map((card, depth) => this.spot(card, place, depth)),
    );
  }

  /** The patch of felt that stands for a place, which is at most `height` cards high. */
  patch(place, height) {
    const { x, y } = this.origin(place);
    const { card, fan } = this.#shape;
    const [width, length] = [card.width + fan.x * (height - 1), card.height + fan.y * (height - 1)];
    return { x: x - 1, y: y - 1, width: width + 2, height: length + 2 };
  }
}
