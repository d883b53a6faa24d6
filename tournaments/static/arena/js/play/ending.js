// The panel that ends a game.

import { reducedMotion } from "./cards.js";
import { PERSON } from "./hand.js";
import "./start.js"; // "Play again" must work by the time that it shows.

const HEADLINES = { [PERSON]: "You win!", [1 - PERSON]: "The bot wins", null: "No winner" };

export function showEnding(panel, { result, opponent, speed }) {
  const part = (name) => panel.querySelector(`[data-${name}]`);
  const form = panel.querySelector("form");
  part("headline").textContent = HEADLINES[result.winner];
  part("reason").textContent = `${result.text}.`;
  part("replay").href = result.replay;
  part("share").value = part("replay").href;
  part("log").href = result.log;
  part("change").search = new URLSearchParams({ opponent, speed });
  form.elements.opponent.value = opponent;
  part("again").value = speed;
  panel.toggleAttribute("data-won", result.winner === PERSON);
  if (result.winner === PERSON) part(`after="${speed}"`)?.removeAttribute("hidden");
  panel.hidden = false;
  // Not a button: the last Space or Enter of the game mustn't start the next.
  part("headline").focus();
}

/** Throw the whole deck in the air. */
export function celebrate(fountain, faces) {
  if (reducedMotion.matches) return;
  const between = (least, most) => least + Math.random() * (most - least);
  for (const face of faces.children) {
    const card = fountain.appendChild(face.cloneNode(true));
    const timing = { duration: between(1500, 2100), delay: between(0, 900), fill: "both" };
    card.dataset.face = "up";
    card.animate({ translate: `${between(-90, 85)}cqw 0`, rotate: `${between(-1.5, 1.5)}turn` }, timing);
    const arc = [
      { top: "150%", easing: "ease-out" },
      { top: `${between(0, 45)}%`, easing: "ease-in" },
      { top: "150%" },
    ];
    card.animate(arc, timing).onfinish = () => card.remove();
  }
}
