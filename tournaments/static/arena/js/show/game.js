// A game on the replay's card table.

import { Playhead } from "../replay/playhead.js";
import { Table } from "../replay/table.js";

const OPENING = 1200;
const GLANCE = 100;

export async function game(performance) {
  const { root, scene } = performance;
  const table = new Table(root, scene.data);
  let labelled;
  const playhead = new Playhead(scene.data.frames, (moved) => {
    table.draw(playhead, moved);
    if (labelled === playhead.frame) return;
    labelled = playhead.frame;
    table.label(labelled);
    root.querySelector("[data-round]").textContent = labelled.round;
  });
  playhead.seek(0);
  await performance.wait(OPENING);
  playhead.toggle();
  while (playhead.playing && !performance.isHurried) {
    playhead.speed = performance.speed();
    await performance.wait(GLANCE);
  }
  playhead.seek(playhead.last);
}
