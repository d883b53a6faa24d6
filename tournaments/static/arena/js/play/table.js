// All that is on the felt but the cards: outlines, counts, the call, and the patches that take a tap.

import { cardsOf, isFanned } from "../replay/layout.js";
import { PERSON } from "./hand.js";

/** The most cards that each of the row's piles has room for. */
const ROOM = [4, 3, 2, 1];

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export class Table {
  constructor(felt, layout, cards) {
    Object.assign(this, { felt, layout, cards });
    this.arrange();
  }

  /** Lay the places out for the shape of the screen. */
  arrange() {
    for (const outline of this.#all("outline")) {
      const { x, y } = this.layout.origin(outline.dataset.outline);
      outline.style.translate = `${x}cqw ${y}cqw`;
    }
    for (const { style, dataset } of this.#all("place")) {
      const { x, y, width, height } = this.layout.patch(dataset.place, ROOM[dataset.pile] ?? 1);
      Object.assign(style, { translate: `${x}cqw ${y}cqw`, width: `${width}cqw`, height: `${height}cqw` });
    }
  }

  label({ piles, held }, names, preferred) {
    const cardsAt = (place) => cardsOf(piles[this.layout.places.indexOf(place)]);
    const topOf = (place) => cardsAt(place).slice(-1).map((card) => this.cards.name(card));
    for (const outline of this.#all("outline")) {
      const place = outline.dataset.outline;
      write(outline.firstElementChild, (!isFanned(place) && cardsAt(place).length) || "");
      outline.toggleAttribute("data-preferred", place === `center-${preferred}`);
    }
    for (const button of this.#all("place")) {
      const { place, label, center } = button.dataset;
      button.ariaLabel = `${label}: ${topOf(place)[0] ?? "empty"}`;
      if (center) button.ariaPressed = String(Number(center) === preferred);
    }
    for (const tally of this.#all("seat")) {
      const { seat } = tally.dataset;
      write(tally.querySelector(".name"), names[seat]);
      write(tally.querySelector("b"), held[seat]);
      write(tally.querySelector("[data-unit]"), held[seat] === 1 ? "card" : "cards");
    }
    const row = ROOM.flatMap((_, pile) => topOf(`pile${pile}-${1 - PERSON}`));
    write(this.#all("their-row")[0], `It shows ${row.join(" ") || "no cards"}.`);
  }

  announce(call) {
    const [element] = this.#all("call");
    write(element, call);
    element.hidden = !call;
  }

  #all(key) {
    return this.felt.querySelectorAll(`[data-${key}]`);
  }
}
