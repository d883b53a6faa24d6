// Makes an element like another with the fewest changes, so that focus, typing and scrolling last.

const isAlike = (node, model) => node.nodeName === model.nodeName && node.id === model.id;

function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** What can become `model`: `node` itself, or a later sibling that has the model's id. */
function counterpart(node, model) {
  while (node && !isAlike(node, model) && model.id) node = node.nextSibling;
  return node && isAlike(node, model) ? node : null;
}

function morphChildren(element, model) {
  const ids = new Set([...model.children].map(({ id }) => id));
  let next = element.firstChild;
  const dropNext = () => {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  };
  for (const wanted of [...model.childNodes]) {
    const found = counterpart(next, wanted);
    // Moving an element resets its scroll, so first try to reach it by dropping what is in the way.
    while (found && next !== found && !(next.id && ids.has(next.id))) dropNext();
    if (found && found === next) next = next.nextSibling;
    else element.insertBefore(found ?? wanted, next);
    if (found) morph(found, wanted);
  }
  while (next) dropNext();
}

/** An element with `data-keep` belongs to a script, and is left as it is. */
export function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (!(node instanceof Element)) node.nodeValue = model.nodeValue;
  else if (!node.hasAttribute("data-keep")) {
    copyAttributes(node, model);
    morphChildren(node, model);
  }
}
