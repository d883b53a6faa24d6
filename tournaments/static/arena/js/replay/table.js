// Draws the card table and the two seats. Where the cards are comes from the frames alone.

import { cardsOf, isFanned, origin, spots } from "./layout.js";
import { advance } from "./motion.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const MARKS = { card_played: "played", card_missed: "missed" };
/** For how long a call stays up after its event, during playback. */
const ECHO = 200;

const transform = ({ x, y, angle = 0, width = 1 }) =>
  `translate(${x}cqw, ${y}cqw) rotate(${angle}deg) scaleX(${width})`;

function elementsBy(root, key) {
  const elements = [...root.querySelectorAll(`[data-${key}]`)];
  return new Map(elements.map((element) => [element.dataset[key], element]));
}

function callAt({ frames, frame, index, time, playing }) {
  if (!playing) return frame.call;
  return frames[index + 1]?.call || (time - frame.end < ECHO ? frame.call : "");
}

export class Table {
  nearSeat = 0;
  #drawn = new Map();

  constructor(root, { names, places }) {
    Object.assign(this, { names, places });
    this.felt = root.querySelector("[data-felt]");
    this.call = root.querySelector("[data-call]");
    this.cards = elementsBy(root, "card");
    this.outlines = elementsBy(root, "outline");
    this.seats = elementsBy(root, "seat");
  }

  /** Draw the cards. `moved` is the number of frames by which a seek just moved. */
  draw(playhead, moved) {
    const { frame, playing } = playhead;
    const spotsOf = (shown) => spots(shown, this.places, this.nearSeat);
    const picture = spotsOf(frame);
    if (playing && !reducedMotion.matches) advance(picture, playhead, spotsOf, this.nearSeat);
    else if (frame.reach) this.#mark(picture.get(frame.reach.card), frame);
    this.felt.classList.toggle("stepping", Math.abs(moved) === 1);
    picture.forEach((spot, card) => this.#place(card, spot));
    if (moved === 1 && frame.type === "card_missed") this.#bounce(frame.reach, picture);
    this.#announce(callAt(playhead));
  }

  /** Write the counts and names that change only with the frame. */
  label(frame) {
    const piles = new Map(this.places.map((place, i) => [place, cardsOf(frame.piles[i])]));
    piles.forEach((cards, place) => this.#outline(place, cards.length));
    this.seats.forEach((element, seat) => this.#labelSeat(element, Number(seat), frame, piles));
    this.felt.setAttribute("aria-label", this.#describe(piles));
  }

  #mark(spot, frame) {
    spot.mark = MARKS[frame.type];
    spot.z += 60;
  }

  #place(card, spot) {
    const state = JSON.stringify(spot);
    if (this.#drawn.get(card) === state) return;
    this.#drawn.set(card, state);
    const { style, dataset } = this.cards.get(card);
    Object.assign(style, { transform: transform(spot), zIndex: spot.z });
    Object.assign(dataset, { face: spot.up ? "up" : "down", mark: spot.mark ?? "" });
  }

  #bounce({ card, place }, picture) {
    if (reducedMotion.matches) return;
    const path = [picture.get(card), origin(place, this.nearSeat), picture.get(card)];
    const keyframes = path.map((spot) => ({ transform: transform(spot), easing: "ease-in-out" }));
    this.cards.get(card).animate(keyframes, 450);
  }

  #announce(call) {
    if (this.call.textContent !== call) this.call.textContent = call;
    this.call.hidden = !call;
  }

  #outline(place, height) {
    const outline = this.outlines.get(place);
    outline.style.transform = transform(origin(place, this.nearSeat));
    outline.firstElementChild.textContent = isFanned(place) || !height ? "" : height;
  }

  #labelSeat(element, seat, frame, piles) {
    const reserve = this.#name(piles.get(`reserve-${seat}`).reverse());
    element.querySelector("[data-held]").textContent = frame.held[seat];
    element.querySelector("[data-unit]").textContent = frame.held[seat] === 1 ? "card" : "cards";
    element.querySelector("[data-won]").hidden = frame.type !== "game_ended" || frame.seat !== seat;
    element.querySelector("[data-reserve]").textContent = `Reserve, from the top: ${reserve}`;
  }

  #name(cards) {
    return cards.map((card) => this.cards.get(card).dataset.name).join(" ") || "none";
  }

  #describe(piles) {
    const tops = (pattern) => {
      const places = this.places.filter((place) => place.match(pattern));
      return this.#name(places.flatMap((place) => piles.get(place).slice(-1)));
    };
    const rows = this.names.map((name, seat) => `${name} shows ${tops(`pile.-${seat}`)}.`);
    return `Center piles: ${tops("center")}. ${rows.join(" ")}`;
  }
}
