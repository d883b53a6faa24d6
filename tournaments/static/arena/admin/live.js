// Keeps the overview fresh: fetches it again, and replaces each `data-live` part that has changed.

const PAUSE_MS = 2000;
// After the end, only ratings and rulings change.
const SETTLED_PAUSE_MS = 15000;
// The CSRF token is masked afresh in every response.
const markup = (part) => part.outerHTML.replace(/(name="csrfmiddlewaretoken") value="\w+"/g, "$1");
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, markup(part)]));
const edited = new Set();

document.addEventListener("input", (event) => edited.add(event.target.closest("[data-live]")?.id));

function replace(part, fresh) {
  const focusable = (within) => [...within.querySelectorAll("a, button, summary, input")];
  const focused = part.contains(document.activeElement) ? document.activeElement.textContent : null;
  const scrolled = part.querySelector(".sheet")?.scrollLeft;
  for (const { id } of part.querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  part.replaceWith(fresh);
  fresh.querySelector(".sheet")?.scrollTo(scrolled, 0);
  if (focused) focusable(fresh).find((each) => each.textContent === focused)?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    const inUse = part.matches(":active") || (edited.has(part.id) && fresh.querySelector("input"));
    if (inUse || shown.get(part.id) === markup(fresh)) continue;
    shown.set(part.id, markup(fresh));
    replace(part, fresh);
    // The status has moved on, so the last click's message is old news.
    if (fresh.id === "heading") document.querySelector(".messagelist")?.remove();
  }
}

async function keepFresh() {
  const began = performance.now();
  if (!document.hidden) {
    document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
  }
  const pause = document.querySelector("[data-settled]") ? SETTLED_PAUSE_MS : PAUSE_MS;
  // A large tournament's page is asked for less often, to leave the server to its games.
  setTimeout(keepFresh, Math.max(pause, 10 * Math.min(performance.now() - began, 3000)));
}

setTimeout(keepFresh, PAUSE_MS);
