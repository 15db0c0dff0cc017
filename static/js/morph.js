// The "morph" swap updates a panel's children in place, and "morphSelf" the panel too, so that
// typed text, ticks, focus, open folds and scroll positions survive.

const STYLES = { morph: "innerHTML", morphSelf: "outerHTML" };
// Idiomorph would write these over what the user chose. As bare attributes they are only defaults.
const DEFAULTS = ["value", "checked", "selected"];
const TYPING_MS = 1500;
const typedAt = new WeakMap();

document.addEventListener("input", ({ target }) => typedAt.set(target, performance.now()));

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(old, next) {
    if (old.nodeType !== Node.ELEMENT_NODE) return true;
    if (old.isEqualNode(next) && !old.matches("[data-patch]") && !old.querySelector("[data-patch]")) return false;
    // A form can mark an input to take the new "value" over what was typed, or to "keep" as it is.
    // One that is "idle" takes it unless it was typed in just now.
    const mark = old.dataset.patch === "idle" && performance.now() - typedAt.get(old) < TYPING_MS ? "" : old.dataset.patch;
    if (mark === "keep") return false;
    for (const name of DEFAULTS) {
      if (!next.hasAttribute(name)) old.removeAttribute(name);
      else if (old.getAttribute(name) !== next.getAttribute(name)) old.setAttribute(name, next.getAttribute(name));
    }
    // Setting the same value again would move the caret.
    if (mark && old.value !== next.value) old.value = next.value;
    if (mark) old.checked = next.checked;
    return true;
  },
  // The space after a new element must not match one further on, or all between would be rebuilt.
  afterNodeAdded: (node) => node.after(""),
  // Only a new fold, which starts out empty, opens as the server says.
  beforeAttributeUpdated: (name, old) => (name === "open" ? !old.firstChild : !DEFAULTS.includes(name)),
});

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (!STYLES[style]) return false;
    const content = style === "morph" ? fragment : fragment.firstElementChild;
    Idiomorph.morph(target, content, { morphStyle: STYLES[style] });
    return [target];
  },
});
