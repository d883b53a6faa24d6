// Ties keys, taps, the buttons and the page's address to the director.
// The address ends in "#chapter.scene", then the pace and "auto", so a reload goes on from there.

import { drawCountdown } from "./countdown.js";
import { Director, SPEEDS } from "./director.js";
import { offerRelease } from "./release.js";

const KEYS = {
  forward: ["PageDown", "ArrowRight", "ArrowDown", " "],
  back: ["PageUp", "ArrowLeft", "ArrowUp"],
  restart: ["Home"],
  toggle: ["p"],
  fullscreen: ["f"],
};
/** A tap this far across the screen, or less, goes back. */
const BACK_ZONE = 0.25;
const IDLE = 3000;

const root = document.querySelector("[data-show]");
const part = (name) => root.querySelector(`[data-${name}]`);
const director = new Director(part("stage"), draw);
const toggle = part("action=toggle");
let idleTimer;

const actions = {
  forward: () => director.forward(),
  back: () => director.back(),
  restart: () => director.open(0, 0),
  toggle: () => director.set({ isRunning: !director.isRunning }),
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
};

function draw() {
  const { chapter, index, pace, isRunning, isSettled } = director;
  part("offline").hidden = !director.isOffline;
  part("pace").value = pace;
  toggle.setAttribute("aria-pressed", isRunning);
  toggle.querySelector("use").setAttribute("href", isRunning ? "#icon-pause" : "#icon-play");
  root.toggleAttribute("data-settled", isSettled);
  if (!chapter) return;
  root.dataset.at = `${chapter.number}.${index}`;
  const address = `#${[root.dataset.at, pace, ...(isRunning ? ["auto"] : [])].join(",")}`;
  if (address !== location.hash) history.replaceState(null, "", address);
  offerRelease(chapter.releases);
  drawCountdown();
  const told = [...part("stage").querySelectorAll(".title, .headline, .outcome .verdict")];
  const status = told.map((element) => element.textContent).join(". ");
  if (part("status").textContent !== status) part("status").textContent = status;
}

function followAddress() {
  const words = location.hash.slice(1).split(",");
  const [, number = 0, index = 0] = words[0].match(/^(\d{1,4})\.(\d+)$/) ?? [];
  director.pace = words.find((word) => Object.hasOwn(SPEEDS, word)) ?? "normal";
  director.isRunning = words.includes("auto");
  director.open(Number(number), Number(index));
}

function onKey(event) {
  const action = Object.keys(KEYS).find((name) => KEYS[name].includes(event.key));
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  const isControlsOwn = event.key === " " ? "button, select" : "select";
  if (root.querySelector("dialog[open]")) return;
  if (event.target.closest(isControlsOwn) && !event.key.startsWith("Page")) return;
  event.preventDefault();
  // A key that is held down would run through the results.
  if (!event.repeat) actions[action]();
}

function wake() {
  root.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => root.classList.add("idle"), IDLE);
}

async function keepAwake() {
  // A browser may refuse, as on a low battery.
  if (!document.hidden) await navigator.wakeLock?.request().catch(() => {});
}

for (const button of root.querySelectorAll("[data-action]")) {
  button.addEventListener("click", (event) => {
    actions[button.dataset.action]();
    // After a mouse's click, the clicker's space must go forward, and not press this again.
    if (event.detail) button.blur();
  });
}
part("pace").addEventListener("change", ({ target }) => {
  director.set({ pace: target.value });
  if (part("desk").matches(":hover")) target.blur();
});
part("stage").addEventListener("click", ({ target, clientX }) => {
  if (!target.closest("a, button")) actions[clientX < innerWidth * BACK_ZONE ? "back" : "forward"]();
});
// An iPhone has no full screen for pages.
if (!document.fullscreenEnabled) {
  part("action=fullscreen").remove();
  delete KEYS.fullscreen;
}
addEventListener("keydown", onKey);
addEventListener("pointermove", wake);
addEventListener("pointerdown", wake);
addEventListener("hashchange", followAddress);
document.addEventListener("visibilitychange", keepAwake);
setInterval(drawCountdown, 250);

followAddress();
wake();
keepAwake();
