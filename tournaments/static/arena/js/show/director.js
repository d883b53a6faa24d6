// Which scene is on, and when the next one comes.

import { fetchChapter } from "./chapters.js";
import { Performance } from "./performance.js";

export const SPEEDS = { slow: 0.65, normal: 1, fast: 1.8 };
/** For how long a finished scene stays when the show runs by itself. */
const STAYS = { versus: 3500, race: 3500, game: 2500, pairings: 5000 };
const USUAL_STAY = 7000;
const POLL = 2500;
/** A busy server answers slowly, and is then asked less often. */
const WAIT_PER_ANSWER_TIME = 10;
const LONGEST_WAIT = 20_000;

export class Director {
  chapter;
  index = 0;
  pace = "normal";
  isRunning = false;
  isOffline = false;
  performance;
  /** The chapter that is being fetched for a step, if any. */
  #awaited;
  #nextScene;
  #nextRequest;
  #requests = 0;

  constructor(stage, onChange) {
    Object.assign(this, { stage, onChange });
  }

  get isSettled() {
    return this.#awaited === undefined && Boolean(this.performance?.isOver);
  }

  /** A first press ends the suspense, so that no press skips a result. */
  forward() {
    if (!this.chapter) return;
    if (this.performance.isTelling) this.performance.hurry();
    else if (this.index + 1 < this.chapter.scenes.length) this.#perform(this.index + 1);
    else if (this.chapter.next !== undefined) this.open(this.chapter.next, 0);
  }

  back() {
    if (this.index > 0) this.#perform(this.index - 1, true);
    else if (this.chapter?.previous !== undefined) this.open(this.chapter.previous, Infinity);
  }

  /** Go to a chapter's scene, or with Infinity to the end of its last. */
  open(number, index) {
    if (this.#awaited === number) return;
    this.#awaited = number;
    this.onChange();
    const attempt = () =>
      this.#request(number, attempt, (chapter) => {
        this.chapter = chapter;
        // The tournament may have changed since the address was made.
        const isThere = chapter.number === number && index < chapter.scenes.length;
        if (index === Infinity) this.#perform(chapter.scenes.length - 1, true);
        else this.#perform(isThere ? index : 0);
      });
    attempt();
  }

  set(settings) {
    Object.assign(this, settings);
    this.#scheduleNextScene();
    this.onChange();
  }

  async #perform(index, isInstant = false) {
    this.#dropRequests();
    this.#awaited = undefined;
    this.performance?.hurry();
    clearTimeout(this.#nextScene);
    const speed = () => SPEEDS[this.pace];
    const performance = new Performance(this.stage, this.chapter.scenes[index], speed);
    Object.assign(this, { index, performance });
    if (this.chapter.isLive) this.#pollAfter(POLL);
    this.onChange();
    await performance.run(isInstant);
    if (performance === this.performance) this.set({});
  }

  #scheduleNextScene() {
    clearTimeout(this.#nextScene);
    if (!this.isRunning || !this.isSettled) return;
    const stay = STAYS[this.performance.scene.kind] ?? USUAL_STAY;
    this.#nextScene = setTimeout(() => this.forward(), stay / SPEEDS[this.pace]);
  }

  #pollAfter(wait) {
    const poll = () => this.#request(this.chapter.number, poll, (...got) => this.#refresh(...got));
    this.#nextRequest = setTimeout(poll, wait);
  }

  #refresh(chapter, took) {
    const [old, [scene]] = [this.chapter, chapter.scenes];
    this.chapter = chapter;
    if (!chapter.isLive || scene.kind !== this.performance.scene.kind) return this.#perform(0);
    if (chapter.text !== old.text) this.performance.update(scene);
    this.#pollAfter(Math.min(LONGEST_WAIT, Math.max(POLL, took * WAIT_PER_ANSWER_TIME)));
    this.onChange();
  }

  /** Only the latest request counts. One that fails is made again by `retry`. */
  async #request(number, retry, use) {
    this.#dropRequests();
    const [ticket, began] = [this.#requests, performance.now()];
    const chapter = await fetchChapter(number).catch(() => undefined);
    if (ticket !== this.#requests) return;
    this.isOffline = !chapter;
    if (chapter) return use(chapter, performance.now() - began);
    this.#nextRequest = setTimeout(retry, POLL);
    this.onChange();
  }

  #dropRequests() {
    clearTimeout(this.#nextRequest);
    this.#requests++;
    this.isOffline = false;
  }
}
