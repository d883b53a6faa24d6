// A game as the browser knows it: the server's frames, past and foreseen, and a clock to play them on.

import { post } from "./server.js";

const RETRIES = [250, 500, 1000, 2000];
const SOONEST_LOOK = 100;
/** How many frames that have ended are kept, for what is still said or shown about them. */
const PAST = 12;
const ELSEWHERE = { code: "elsewhere", message: "The game has moved on in another window." };

export class Game {
  /** The server's last answer. */
  state;
  frames = [];
  /** The game's clock. It is behind the server's by the time that an answer takes to get here. */
  now = 0;
  /** What the person has done that the server hasn't answered yet, oldest first. */
  pending = [];
  offline = false;
  /** Why this page can't go on with the game, if it can't. */
  failure;
  #offset = -Infinity;
  #timer;
  #isSending = false;

  /** `onChange` is called whenever any of the above changes, with a refusal if there was one. */
  constructor(url, onChange) {
    Object.assign(this, { url, onChange });
  }

  /** Move `now` on. It stands still in between, so that all of a picture is of one moment. */
  tick() {
    this.now = Math.floor(performance.now() + this.#offset);
  }

  /** The table as it is now. */
  get frame() {
    const { now } = this;
    return this.frames.findLast(({ end }) => end <= now) ?? this.frames[0];
  }

  /** The frames whose cards are on their way. */
  get moving() {
    const { now } = this;
    return this.frames.filter(({ start, end }) => start <= now && now < end);
  }

  look() {
    if (!this.pending.length) this.send({ do: "look" });
  }

  /** Actions go one at a time, so each is judged at the time when it was made. */
  act(action) {
    this.send({ ...action, at: this.now });
  }

  async send(request) {
    if (this.failure || this.state?.result) return;
    clearTimeout(this.#timer);
    this.pending.push(request);
    this.onChange();
    // Taking an answer can free the hand, which then sends from inside the loop below.
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.pending.length) {
      const [next] = this.pending;
      const answer = await this.#deliver("at" in next ? { ...next, n: this.state.n } : next);
      this.pending.shift();
      this.#take(answer);
    }
    this.#isSending = false;
  }

  /** An action is numbered, so the server does it once however often it arrives. */
  async #deliver(body) {
    for (let tries = 0; ; tries++) {
      const answer = await post(this.url, body).catch(() => undefined);
      const isBusy = answer?.status === 429 || answer?.status >= 500;
      // A server that is busy for a moment is no news.
      this.offline = !answer || (isBusy && tries > 1);
      // If this is its first try, it wasn't this page that used its number.
      if (answer?.error?.code === "repeated" && !tries) return { ...answer, error: ELSEWHERE };
      if (answer && !isBusy) return answer;
      this.onChange();
      await new Promise((resume) => setTimeout(resume, RETRIES[tries] ?? RETRIES.at(-1)));
    }
  }

  #take({ error, ...answer }) {
    const state = error ? answer.state : answer;
    if (!state) {
      Object.assign(this, { failure: error.message, pending: [] });
      return this.onChange();
    }
    // The quickest answer says most about the server's clock, unless ours has got ahead of it.
    const offset = state.now - performance.now();
    this.#offset = error?.code === "early" ? offset : Math.max(this.#offset, offset);
    this.tick();
    const [{ seq }] = state.frames;
    this.frames = [...this.frames.filter((old) => old.seq < seq).slice(-PAST), ...state.frames];
    this.state = state;
    if (state.result) this.pending = [];
    else if (!this.pending.length) {
      const wait = (state.next ?? state.expires) - this.now;
      this.#timer = setTimeout(() => this.look(), Math.max(SOONEST_LOOK, wait));
    }
    this.onChange(error);
  }
}
