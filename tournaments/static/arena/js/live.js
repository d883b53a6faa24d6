// Keeps a page up to date for as long as its <main> has `data-live`.
// The browser asks with the page's ETag, so an unchanged page costs the server a 304.

import { morph } from "./morph.js";

const SHORTEST_WAIT = 2000;
const LONGEST_WAIT = 30_000;
/** A busy server answers slowly, and is then asked less often. */
const WAIT_PER_ANSWER_TIME = 20;

const main = document.querySelector("main");
let paused = false;
let shown;

function show(html) {
  if (html === shown) return;
  shown = html;
  const focused = document.activeElement;
  morph(main, new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  // A row that changed places has lost its focus.
  if (focused !== document.activeElement) focused.focus({ preventScroll: true });
  document.dispatchEvent(new Event("updated"));
}

/** Fetch the page again, and return how long to wait before the next time. */
async function refresh() {
  const began = performance.now();
  const response = await fetch(location.href, { cache: "no-cache" });
  // The reader was signed out, or the tournament was made private.
  if (response.redirected || response.status === 404) main.removeAttribute("data-live");
  else if (response.ok) show(await response.text());
  else return LONGEST_WAIT;
  return WAIT_PER_ANSWER_TIME * (performance.now() - began);
}

async function poll() {
  const wait = paused || document.hidden ? 0 : await refresh().catch(() => 5 * SHORTEST_WAIT);
  if (!main.hasAttribute("data-live")) return;
  setTimeout(poll, Math.min(Math.max(wait, SHORTEST_WAIT), LONGEST_WAIT));
}

for (const button of document.querySelectorAll("[data-pause]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    paused = !paused;
    button.textContent = `${paused ? "Resume" : "Pause"} live updates`;
  });
}
setTimeout(poll, SHORTEST_WAIT);
