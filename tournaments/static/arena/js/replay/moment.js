// Links to a moment: the page's address ends in "#" and an event's number.

/** Safari refuses more than a few changes of address a second. */
const SETTLE = 300;
let pending;

/** The event that the address names, if any. */
export function linkedEvent() {
  return /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : undefined;
}

export function linkTo(seq) {
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", `#${seq}`), SETTLE);
  for (const field of document.querySelectorAll("[data-moment-link]")) {
    field.value = `${field.defaultValue}#${seq}`;
  }
}
