// Turns what the person wants into actions. Which plays are legal is the server's word, in each frame.

import { cardsOf } from "../replay/layout.js";

export const PERSON = 0;
/** A wish waits this long for the hand to be free, so that a run can be played ahead of the cards. */
const PATIENCE = 700;
/** A second call within this time is the same one: a double click. */
const ECHO = 300;
/** A card that fitted this recently lost a race, and was no mistake. */
const JUST_NOW = 600;

export class Hand {
  /** The center pile that a card goes to if it fits both. */
  preferred;
  /** The card under the pointer, and how far it has been dragged. */
  held;
  /** What waits for the person's last card to land, or for the cards of a spit. */
  wishes = [];
  #calledAt = -Infinity;

  /** `onMisfit` gets a card that can't be played, and whether it just could have been. */
  constructor(game, onMisfit) {
    Object.assign(this, { game, onMisfit });
  }

  top(place, frame = this.game.frame) {
    return cardsOf(frame.piles[this.game.state.places.indexOf(place)]).at(-1);
  }

  /** The top card of one of the person's piles, unless it has been sent off already. */
  cardOn(pile) {
    const card = this.top(`pile${pile}-${PERSON}`);
    const gone = [...this.wishes, ...this.game.pending, ...this.game.moving.map((f) => f.reach)];
    return gone.some((other) => other?.card === card) ? undefined : card;
  }

  /** The cards that will fit once the hand is free, as far as that is known. */
  get playable() {
    const { frame, moving, pending } = this.game;
    if (moving.some(({ reach }) => !reach)) return [];
    const then = moving.find(({ seat }) => seat === PERSON) ?? frame;
    return then.legal
      .filter(([, center]) => !pending.some((request) => request.center === center))
      .map(([pile]) => this.cardOn(pile))
      .filter(Boolean);
  }

  /** `center` is where the card must go, and `towards` where it goes if it fits both. */
  play(pile, { center, towards = this.preferred } = {}) {
    this.game.tick();
    const card = this.cardOn(pile);
    if (card) this.wishes.push({ pile, card, center, towards, since: this.game.now });
  }

  call() {
    this.game.tick();
    const { now } = this.game;
    if (now - this.#calledAt < ECHO) return;
    this.#calledAt = now;
    this.wishes.push({ since: now });
  }

  /** Carry out the oldest wish, if the hand is free. */
  move() {
    const { game } = this;
    this.wishes = this.wishes.filter(({ since }) => !game.offline && game.now - since < PATIENCE);
    while (this.wishes.length && this.#isFree) {
      const wish = this.wishes.shift();
      if (wish.card) this.#reach(wish);
      else game.act({ do: "spit" });
    }
  }

  get #isFree() {
    const { pending, moving } = this.game;
    const isOurs = (frame) => !frame.reach || frame.seat === PERSON;
    return pending.every((request) => request.do === "look") && !moving.some(isOurs);
  }

  #reach({ pile, card, center, towards }) {
    const { frame, frames, now } = this.game;
    const centersIn = (shown) =>
      shown.legal
        .filter(([from, to]) => from === pile && to === (center ?? to))
        .map(([, to]) => to);
    if (this.top(`pile${pile}-${PERSON}`) !== card) return;
    const centers = centersIn(frame);
    if (centers.length) {
      const to = centers.includes(towards) ? towards : centers[0];
      return this.game.act({ do: "reach", pile, center: to, card });
    }
    const before = frames[frames.indexOf(frame) - 1];
    const wasBeaten = frame.seat !== PERSON && now - frame.end < JUST_NOW;
    this.onMisfit(card, Boolean(wasBeaten && before && centersIn(before).length));
  }
}
