// Ties the game, the person's hand and the coach to the page.

import { Cards } from "./cards.js";
import { Coach } from "./coach.js";
import { bindKeys, bindPointer } from "./controls.js";
import { celebrate, showEnding } from "./ending.js";
import { Game } from "./game.js";
import { Hand, PERSON } from "./hand.js";
import { Layout, upright } from "./layout.js";
import { changesOf, pictureOf } from "./picture.js";
import { Table, write } from "./table.js";

/** How often the page is drawn while something waits for the hand. */
const SOON = 100;
/** A frame's text is in the third person. */
const SIDES = ["Your side", "The bot"];
const root = document.querySelector("[data-game]");
const part = (name) => root.querySelector(`[data-${name}]`);
const felt = part("felt");
const places = [...felt.querySelectorAll("[data-outline]")].map(({ dataset }) => dataset.outline);

const layout = new Layout(places, PERSON);
const cards = new Cards(felt, part("faces").content);
const table = new Table(felt, layout, cards);
const game = new Game(root.dataset.game, (refusal) => {
  if (refusal) coach.refused(refusal);
  update();
});
const hand = new Hand(game, (card, wasBeaten) => {
  cards.shake(card);
  coach.misfit(card, wasBeaten);
});
const coach = new Coach(game, hand, cards, part("hints"));
let timer;

function update() {
  root.toggleAttribute("data-waiting", game.pending.length > 0);
  part("offline").hidden = !game.offline && !game.failure;
  if (game.failure) write(part("offline"), game.failure);
  if (!game.state) return;
  if (!root.dataset.seq) bindControls();
  game.tick();
  coach.listen();
  hand.move();
  draw();
  drawAgainWhenDue();
}

function draw() {
  const { frame, moving, pending, state } = game;
  const isCalling = frame.stuck && pending.some((request) => request.do === "spit");
  const isDue = frame.stuck && !moving.length && (coach.toggle.checked || frame.type === "round_dealt");
  root.dataset.seq = frame.seq;
  cards.draw(pictureOf(game, hand, layout, coach.pointing && !state.result));
  table.label(frame, state.names, hand.preferred);
  table.announce(moving.find(({ call }) => call)?.call ?? (isCalling ? "Spit!" : callThatLasts(frame)));
  part("spit").toggleAttribute("data-due", isDue && !isCalling && !state.result);
  write(part("round"), `Round ${Math.max(1, frame.round)}`);
  write(part("coach"), coach.words);
  write(part("told"), `${SIDES[frame.seat] ?? ""} ${frame.text}`);
  if (state.result && part("ending").hidden) end();
}

/** The last call stays up while the log is being sealed. */
const callThatLasts = (frame) => (frame.type === "game_ended" && !game.state.result ? frame.call : "");

function drawAgainWhenDue() {
  const { now } = game;
  const times = [...game.frames.flatMap(changesOf), coach.until, hand.wishes.length ? now + SOON : 0];
  const next = Math.min(...times.filter((time) => time > now));
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(update, next - now);
}

function end() {
  felt.inert = true;
  part("spit").disabled = part("resign").hidden = true;
  root.querySelector("dialog[open]")?.close();
  showEnding(part("ending"), game.state);
  if (game.state.result.winner === PERSON) celebrate(part("fountain"), part("faces").content);
}

function bindControls() {
  bindPointer(felt, hand, layout, update);
  bindKeys(hand, update);
  part("spit").addEventListener("click", () => {
    hand.call();
    update();
  });
  part("hints").addEventListener("change", update);
}

for (const name of ["help", "resign"]) {
  part(name).addEventListener("click", () => part(`dialog=${name}`).showModal());
}
part("give-up").addEventListener("click", () => game.send({ do: "resign" }));
upright.addEventListener("change", () => {
  table.arrange();
  update();
});
// A phone that slept has a clock that stood still.
document.addEventListener("visibilitychange", () => document.hidden || game.look());
game.look();
