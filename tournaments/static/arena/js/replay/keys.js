// The viewer's keys.

const ACTIONS = {
  " ": "toggle",
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "previousRound",
  ArrowDown: "nextRound",
  Home: "first",
  End: "last",
  f: "flip",
  "?": "help",
};

/** Whether the focused element has its own use for the key. */
function isTaken({ target, key }) {
  if (target.closest("dialog[open], select, textarea, input[type=text]")) return true;
  return key === " " && target.matches("button, summary, input[type=checkbox]");
}

export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[ACTIONS[event.key]];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
}
