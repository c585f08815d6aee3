// Most clicks change a few numbers, classes and addresses in a page that keeps
// its shape. Setting just those takes a third of the time of a general morph,
// and leaves the browser only the changed cells to lay out.

const parser = document.createElement("template");

/** Returns the root element of a fragment. */
export function parse(html) {
  parser.innerHTML = html;
  return parser.content.firstElementChild;
}

/**
 * Brings the element with the fragment's id up to date. It gives up, returning
 * false, if the shape has changed around the focus, which only a morph can keep.
 */
export function retouch(fresh) {
  const stale = document.getElementById(fresh.id);
  // A late part of a reply must not wipe what is being typed.
  const typing = document.activeElement;
  const before = typing.type === "text" && typing.outerHTML;
  if (!update(stale, fresh)) return false;
  for (const input of stale.querySelectorAll("input")) {
    if (input.value !== input.defaultValue && !(input === typing && input.outerHTML === before)) input.value = input.defaultValue;
  }
  return true;
}

function update(stale, fresh) {
  if (stale.isEqualNode(fresh)) return true;
  if (stale.nodeType === Node.TEXT_NODE) {
    stale.data = fresh.data;
    return true;
  }
  for (const name of stale.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) stale.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (stale.getAttribute(name) !== value) stale.setAttribute(name, value);
  }
  if (sameChildren(stale, fresh)) {
    for (let a = stale.firstChild, b = fresh.firstChild; a; a = a.nextSibling, b = b.nextSibling) {
      if (!update(a, b)) return false;
    }
  } else if (holdsFocus(stale, fresh)) {
    return false;
  } else {
    stale.replaceChildren(...fresh.childNodes);
  }
  return true;
}

/** Reports whether the focus is on something within stale that fresh may also have. */
function holdsFocus(stale, fresh) {
  const focused = document.activeElement;
  return stale !== focused && stale.contains(focused) && (!focused.id || fresh.querySelector(`#${CSS.escape(focused.id)}`));
}

function sameChildren({ firstChild: a }, { firstChild: b }) {
  while (a && b && a.nodeName === b.nodeName) [a, b] = [a.nextSibling, b.nextSibling];
  return !a && !b;
}
