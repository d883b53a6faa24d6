// The pointer and the keys. `acted` is called after each thing that the person does.

import { PERSON } from "./hand.js";

/** By position, so that they lie under four fingers on any keyboard. */
const PILE_KEYS = {
  ...{ Digit1: 0, Digit2: 1, Digit3: 2, Digit4: 3 },
  ...{ Numpad1: 0, Numpad2: 1, Numpad3: 2, Numpad4: 3 },
  ...{ KeyA: 0, KeyS: 1, KeyD: 2, KeyF: 3 },
};
const [LEFT, RIGHT] = [1 - PERSON, PERSON];
const CENTER_KEYS = { ArrowLeft: LEFT, ArrowRight: RIGHT };
/** A pointer that moves fewer pixels than this has tapped. */
const TAP = 12;

export function bindPointer(felt, hand, layout, acted) {
  let grip;

  function follow({ clientX, clientY }) {
    const [across, down] = [clientX - grip.clientX, clientY - grip.clientY];
    const unit = felt.clientWidth / 100;
    grip.isDrag ||= Math.hypot(across, down) > TAP;
    Object.assign(hand.held, { dx: across / unit, dy: down / unit });
  }

  /** A card that is dropped on a center pile goes there. One that is flicked goes where it fits. */
  function drop({ pile, card, dx, dy }) {
    const { x, y } = layout.spots(hand.game.frame.piles).find((spot) => spot.card === card);
    const [nearest] = [LEFT, RIGHT]
      .map((center) => ({ center, ...layout.origin(`center-${center}`) }))
      .map((to) => ({ ...to, away: Math.hypot(to.x - x - dx, to.y - y - dy) }))
      .sort((a, b) => a.away - b.away);
    if (nearest.away < layout.card.width / 2) hand.play(pile, { center: nearest.center });
    else if (-dy > layout.card.height / 8) hand.play(pile, { towards: nearest.center });
  }

  function release(event) {
    if (event.pointerId !== grip?.pointerId) return;
    follow(event);
    const { held } = hand;
    if (event.type === "pointerup" && hand.cardOn(held.pile) === held.card) {
      if (grip.isDrag) drop(held);
      else hand.play(held.pile);
    }
    grip = hand.held = undefined;
    acted();
  }

  for (const button of felt.querySelectorAll("[data-pile]")) {
    const pile = Number(button.dataset.pile);
    button.addEventListener("pointerdown", (event) => {
      const card = hand.cardOn(pile);
      if (!card || event.button) return;
      // A second thumb can't drag, so it plays at once.
      if (grip) hand.play(pile);
      else {
        const { pointerId, clientX, clientY } = event;
        grip = { pointerId, clientX, clientY };
        hand.held = { pile, card, dx: 0, dy: 0 };
        button.setPointerCapture(pointerId);
      }
      acted();
    });
    button.addEventListener("pointermove", (event) => {
      if (event.pointerId !== grip?.pointerId) return;
      follow(event);
      acted();
    });
    button.addEventListener("pointerup", release);
    button.addEventListener("pointercancel", release);
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // Enter, or a screen reader, clicks with no pointer.
    button.addEventListener("click", ({ detail }) => {
      if (!detail) hand.play(pile);
      acted();
    });
  }

  for (const button of felt.querySelectorAll("[data-center]")) {
    button.addEventListener("click", () => {
      const center = Number(button.dataset.center);
      hand.preferred = hand.preferred === center ? undefined : center;
      acted();
    });
  }
}

export function bindKeys(hand, acted) {
  // A control keeps the focus after a click or a tap, but takes Space only if it was tabbed to.
  let pointed = false;
  document.addEventListener("pointerdown", () => (pointed = true));

  document.addEventListener("keydown", (event) => {
    const { code, target } = event;
    if (code === "Tab") pointed = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (hand.game.state.result || target.closest("dialog[open]")) return;
    const isSpit = code === "Space" && (pointed || !target.closest(".bar"));
    if (!isSpit && !(code in PILE_KEYS) && !(code in CENTER_KEYS)) return;
    event.preventDefault();
    if (pointed) target.blur();
    if (event.repeat) return;
    if (isSpit) hand.call();
    else if (code in PILE_KEYS) hand.play(PILE_KEYS[code]);
    else hand.preferred = CENTER_KEYS[code];
    acted();
  });
}
