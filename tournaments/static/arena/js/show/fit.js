// Shrinks a name in large type that would otherwise be broken in mid-word.

const NAMES = ":is(.meeting, .laureates) .bot > :first-child";
const SMALLEST = 0.55;
/** Widths are rounded, and letters' spacing doesn't shrink with them. */
const SLACK = 0.95;

export function fitNames(root) {
  for (const name of root.querySelectorAll(NAMES)) {
    name.style.overflowWrap = "normal";
    const share = name.clientWidth / name.scrollWidth;
    name.style.overflowWrap = "";
    if (share < 1) name.style.fontSize = `${Math.max(SMALLEST, share * SLACK)}em`;
  }
}
