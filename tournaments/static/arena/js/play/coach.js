// What the person is told: news of the game, and with hints on, what to do next and why.

import { PERSON } from "./hand.js";

/** For how long a remark stays up. */
const REMARK = 2200;
/** How many plays are spelled out, before the coach moves on to other things. */
const FIRST_PLAYS = 3;
const STORED = "spit-hints";
const HOW = matchMedia("(hover: none)").matches ? "Tap it or drag it." : "Click it, or press its key.";
const TIPS = [
  "There are no turns: play every card you can, as fast as you can.",
  "The cards that fit are lit. When you spot them yourself, turn the hints off.",
  "An ace fits both a king and a two.",
  "Play from your tall piles first. An empty pile gives you no chances.",
];
/** These say that an action arrived twice or crossed with the end, which is no news. */
const SILENT = ["repeated", "over"];
/** These refuse a call, and are out of date once it is due. */
const TOO_SOON = ["have_play", "not_stuck"];

export class Coach {
  #remark = { until: -Infinity };
  #plays = 0;
  #heard = -1;

  /** `toggle` is the checkbox for hints, which the browser remembers. */
  constructor(game, hand, cards, toggle) {
    Object.assign(this, { game, hand, cards, toggle });
    toggle.checked = localStorage.getItem(STORED) !== "off";
    toggle.addEventListener("change", () => localStorage.setItem(STORED, toggle.checked ? "on" : "off"));
  }

  /** When what is said next changes by itself. */
  get until() {
    return this.#remark.until;
  }

  /** Whether to mark the cards that fit. Someone who called too soon is shown them in any case. */
  get pointing() {
    return this.toggle.checked || (this.game.now < this.until && this.#remark.code === "have_play");
  }

  refused({ code, message }) {
    // The frames that came with it are older news, and would otherwise replace it.
    this.listen();
    if (!SILENT.includes(code)) this.#remarkOn(message, code);
  }

  misfit(card, wasBeaten) {
    const name = this.cards.name(card);
    if (wasBeaten) this.#remarkOn(`Just too late for ${name}: the bot got there first.`);
    else if (!this.hand.top("center-0") && !this.hand.top("center-1")) {
      this.#remarkOn("There is nothing to play on yet. Call Spit! first.");
    } else this.#remarkOn(`${name} doesn't fit there. It must be one higher or one lower.`);
  }

  /** Take note of the frames that have ended since the last time. */
  listen() {
    const { frames, frame, now } = this.game;
    for (const { seq, type, seat, end, due, reach } of frames) {
      if (seq <= this.#heard || seq > frame.seq || now - end > REMARK) continue;
      const isOwn = reach && seat === PERSON;
      if (isOwn || !reach) this.#remark = { until: -Infinity };
      if (isOwn && type === "card_played") this.#plays++;
      else if (isOwn && due <= end) {
        this.#remarkOn(`The bot got there first, so your ${this.cards.name(reach.card)} comes back.`);
      }
    }
    this.#heard = frame.seq;
    if (frame.stuck && TOO_SOON.includes(this.#remark.code)) this.#remark = { until: -Infinity };
  }

  get words() {
    const { frame, moving, now, state } = this.game;
    const shown = moving.find(({ reach }) => !reach) ?? frame;
    if (state.result || shown.type === "game_ended") return "";
    const ended = [shown, frame].find(({ type }) => type === "round_ended");
    if (ended) return this.#pickUp(ended);
    if (shown.type === "centers_recycled") return "No cards are left to spit, so the center piles are turned over.";
    if (now < this.until) return this.#remark.text;
    if (shown.type === "round_dealt") return this.#opening(shown);
    if (!this.toggle.checked) return "";
    return shown === frame ? this.#hint(frame) : this.#tip(frame);
  }

  #remarkOn(text, code) {
    this.#remark = { text, code, until: this.game.now + REMARK };
  }

  #pickUp({ seat, held }) {
    if (seat === null) return "No card could ever fit again, so each takes their own cards back.";
    if (!held[seat]) return "";
    if (seat === PERSON) return "You're out! The bot picks up the center piles.";
    return "The bot is out, so you pick up the center piles.";
  }

  #opening(frame) {
    const { round, held } = frame;
    if (round === 1 && this.toggle.checked) {
      return "Race the bot to empty the four piles at the bottom. Call Spit! to begin.";
    }
    const score = `You have ${held[PERSON]} to the bot's ${held[1 - PERSON]}, and the first to none wins.`;
    const isShort = [0, 1].some((seat) => !this.hand.top(`reserve-${seat}`, frame));
    const news = isShort ? "One reserve is gone, so there is one center pile." : score;
    return `Round ${round}. ${round > 1 ? news : ""} Call Spit!`;
  }

  /** One for a whole round, since words that keep changing draw the eye from the cards. */
  #tip({ round }) {
    return this.#plays < FIRST_PLAYS ? "" : TIPS[(round - 1) % TIPS.length];
  }

  #hint({ legal, stuck, round }) {
    if (stuck) return "Neither of you can play. Call Spit! for new center cards.";
    if (this.#plays >= FIRST_PLAYS) return this.#tip({ round });
    if (!legal.length) return "Nothing of yours fits. Watch the center: the bot's next card may help you.";
    const [[pile, center]] = legal;
    const [card, top] = [`pile${pile}-${PERSON}`, `center-${center}`].map((place) =>
      this.cards.name(this.hand.top(place)),
    );
    return `Your ${card} goes on the ${top}: one higher or lower, in any suit. ${HOW}`;
  }
}
