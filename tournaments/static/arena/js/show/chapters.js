// Fetches the show a chapter at a time, so that the browser never has a later one's results.

/** A connection can be lost without any error, and the request then hangs for minutes. */
const PATIENCE = 20_000;
/** How far the server's clock is ahead of this one. Its header is in whole seconds. */
let skew = 0;

export const serverTime = () => Date.now() + skew;

const numberOr = (text) => (text === undefined ? undefined : Number(text));

function sceneOf(section) {
  return {
    kind: section.dataset.kind,
    beats: [...section.querySelectorAll("template")],
    data: JSON.parse(section.querySelector("script")?.textContent ?? "null"),
  };
}

export async function fetchChapter(number) {
  const options = { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
  const response = await fetch(`${number}/`, options);
  if (!response.ok) throw new Error(response.statusText);
  const ahead = Date.parse(response.headers.get("Date")) - Date.now();
  if (Math.abs(ahead - skew) > 2000) skew = ahead;
  const text = await response.text();
  const { dataset, children } = new DOMParser().parseFromString(text, "text/html").body.firstChild;
  return {
    text,
    number: Number(dataset.number),
    previous: numberOr(dataset.previous),
    next: numberOr(dataset.next),
    isLive: "live" in dataset,
    releases: dataset.releases,
    scenes: [...children].map(sceneOf),
  };
}
