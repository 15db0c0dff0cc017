// The "morph" swap updates a panel in place, so that typed text, focus, open folds and scroll
// positions survive. Elements are matched by id, and otherwise by position.

function patch(old, next) {
  // A form can mark an input to take the new "value" over what was typed, or to "keep" as it is.
  const mark = old.dataset?.patch;
  if (mark === "keep") return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // Setting the same value again would move the caret.
  if (mark && old.value !== next.value) old.value = next.value;
  if (mark) old.checked = next.checked;
  patchChildren(old, next);
}

function patchChildren(parent, source) {
  const incoming = [...source.childNodes];
  const wanted = new Set(incoming.map((node) => node.id));
  const byId = new Map();
  for (const child of [...parent.children]) {
    if (child.id && wanted.has(child.id)) byId.set(child.id, child);
    else if (child.id) child.remove();
  }
  let cursor = parent.firstChild;
  for (const next of incoming) {
    const inPlace = cursor && !cursor.id && cursor.nodeName === next.nodeName ? cursor : null;
    const old = next.id ? byId.get(next.id) : inPlace;
    // Moving an element would take its focus, so whatever has no id gives way to it.
    while (old && cursor !== old && !cursor.id) {
      cursor = cursor.nextSibling;
      cursor.previousSibling.remove();
    }
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? next, cursor);
    if (old) patch(old, next);
  }
  while (cursor?.nextSibling) cursor.nextSibling.remove();
  cursor?.remove();
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style === "morph") patchChildren(target, fragment);
    else if (style === "morphSelf") patch(target, fragment.firstElementChild);
    else return false;
    return [target];
  },
});
