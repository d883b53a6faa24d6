// Replaces what an element holds, and lets its parts travel to their new places.
//
//   data-key   The same part before and after. One that is new appears.
//   data-from  A new part comes from the last old one that has the same value.

import { fitNames } from "./fit.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const TRAVEL = { duration: 1100, easing: "cubic-bezier(.6, 0, .2, 1)" };
const APPEARING = { duration: 500, easing: "cubic-bezier(.2, 1.3, .5, 1)" };

function boxesBy(root, name) {
  const parts = [...root.querySelectorAll(`[data-${name}]`)];
  return new Map(parts.map((part) => [part.dataset[name], part.getBoundingClientRect()]));
}

export function rearrange(root, template, isInstant = false) {
  const [byKey, bySource] = [boxesBy(root, "key"), boxesBy(root, "from")];
  root.replaceChildren(document.importNode(template.content, true));
  fitNames(root);
  if (isInstant || reducedMotion.matches) return;
  for (const part of root.querySelectorAll("[data-key]")) {
    const from = byKey.get(part.dataset.key) ?? bySource.get(part.dataset.from);
    const to = part.getBoundingClientRect();
    if (!from) part.animate({ opacity: [0, 1], scale: [0.6, 1] }, APPEARING);
    else if (from.x !== to.x || from.y !== to.y) {
      part.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, TRAVEL);
    }
  }
}
