// One scene on the screen, from its first beat to its last.

import { game } from "./game.js";
import { race } from "./race.js";
import { rearrange } from "./rearrange.js";

const BEAT = 1800;
const ACTS = { game, race };

async function beats(performance) {
  for (let index = 1; index < performance.scene.beats.length; index++) {
    await performance.wait(BEAT);
    performance.showBeat(index);
  }
}

export class Performance {
  isHurried = false;
  isOver = false;
  #wake;

  /** `speed` is a function, since the pace can change in mid-scene. */
  constructor(stage, scene, speed) {
    Object.assign(this, { scene, speed });
    this.root = document.createElement("section");
    this.root.className = `scene ${scene.kind}-scene entering`;
    this.root.dataset.scene = scene.kind;
    stage.replaceChildren(this.root);
    scrollTo(0, 0);
    rearrange(this.root, scene.beats[0], true);
  }

  /** Whether it has a result still to show. */
  get isTelling() {
    return !this.isOver && this.scene.beats.length > 1;
  }

  /** With `isInstant`, it stands at its end at once. */
  async run(isInstant) {
    this.isHurried = this.isInstant = isInstant;
    this.root.classList.toggle("entering", !isInstant);
    await (ACTS[this.scene.kind] ?? beats)(this);
    this.isOver = true;
  }

  showBeat(index) {
    this.root.classList.remove("entering");
    rearrange(this.root, this.scene.beats[index], this.isInstant);
  }

  /** Become a fresh copy of the scene. */
  update(scene) {
    this.scene = scene;
    this.isInstant = false;
    this.showBeat(0);
  }

  async wait(milliseconds) {
    if (this.isHurried) return;
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, milliseconds / this.speed());
    });
  }

  hurry() {
    this.isHurried = true;
    this.#wake?.();
  }
}
