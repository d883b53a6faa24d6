// The panel that ends a game.

import { PERSON } from "./hand.js";

function headline({ winner }, names) {
  if (winner === PERSON) return "You win!";
  return winner === null ? "A draw" : `${names[winner]} wins`;
}

export function showEnding(panel, { result, names, opponent, speed }) {
  const part = (name) => panel.querySelector(`[data-${name}]`);
  const form = panel.querySelector("form");
  part("headline").textContent = headline(result, names);
  part("reason").textContent = `${result.text}.`;
  part("replay").href = result.replay;
  part("share").value = part("replay").href;
  part("log").href = result.log;
  part("change").search = new URLSearchParams({ opponent, speed });
  form.elements.opponent.value = opponent;
  part("again").value = speed;
  if (result.winner === PERSON) part(`after="${speed}"`)?.removeAttribute("hidden");
  panel.hidden = false;
  // Not a button: the last Space or Enter of the game mustn't start the next.
  part("headline").focus();
}
