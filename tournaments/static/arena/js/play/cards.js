// The 52 cards on the felt. Each glides to wherever it was last told to be, so that news from the
// server corrects the picture without a jump.

import { FACE_DOWN } from "./layout.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const TURN_OVER = { scale: ["0.1 1", "1 1"] };
const SHAKE = { transform: [0, -1, 1, -0.6, 0.6, 0].map((x) => `translateX(${x}cqw)`) };

export class Cards {
  /** Each has its `element` and the `spot` at which it was last drawn. */
  #all = [];

  /** `faces` holds one drawn card of each kind, to copy from. */
  constructor(felt, faces) {
    this.felt = felt;
    this.faces = new Map([...faces.children].map((face) => [face.dataset.card, face]));
  }

  name(card) {
    return this.faces.get(card).dataset.name;
  }

  /** A spot may have a `mark`, and the `time` that the card takes to get there. */
  draw(spots) {
    for (const [piece, spot] of this.#match(spots)) {
      if (piece.spot?.card !== spot.card || piece.spot.up !== spot.up) this.#turn(piece, spot);
      this.#move(piece, spot);
      piece.spot = spot;
    }
  }

  shake(card) {
    const piece = this.#all.find(({ spot }) => spot.card === card);
    if (!reducedMotion.matches) piece?.element.animate(SHAKE, 260);
  }

  /** Face-down cards are all alike, so they are followed by where they lie, and else in order. */
  #match(spots) {
    while (this.#all.length < spots.length) {
      const element = Object.assign(document.createElement("div"), { ariaHidden: "true" });
      this.#all.push({ element: this.felt.appendChild(element) });
    }
    const [free, matched] = [new Set(this.#all), new Map()];
    const tests = [
      (was, spot) => spot.card !== FACE_DOWN && was?.card === spot.card,
      (was, spot) => was?.place === spot.place && was.depth === spot.depth,
      () => true,
    ];
    for (const test of tests) {
      for (const spot of spots.filter((spot) => !matched.has(spot))) {
        const piece = [...free].find((piece) => test(piece.spot, spot));
        if (free.delete(piece)) matched.set(spot, piece);
      }
    }
    this.#all = spots.map((spot) => matched.get(spot));
    return spots.map((spot) => [matched.get(spot), spot]);
  }

  /** A card that is buried in a center pile is up, but has no face. */
  #turn({ element, spot: was }, { card, up }) {
    const face = this.faces.get(card);
    element.className = face?.className ?? "card";
    element.dataset.face = up ? "up" : "down";
    element.replaceChildren(...(face ? face.cloneNode(true).children : []));
    if (was && !was.up && up && !reducedMotion.matches) element.animate(TURN_OVER, 110);
  }

  #move({ element: { style, dataset }, spot: was }, { x, y, z, angle, mark = "", time }) {
    if (was?.x !== x || was.y !== y) {
      style.setProperty("--time", `${was ? time : 0}ms`);
      Object.assign(style, { translate: `${x}cqw ${y}cqw`, rotate: `${angle}deg` });
    }
    if (was?.z !== z) style.zIndex = z;
    if (dataset.mark !== mark) dataset.mark = mark;
  }
}
