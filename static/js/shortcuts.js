// A control with data-key is worked by that key.

// A Latin layout goes by its letters. Any other goes by where those are on a QWERTY keyboard.
function keyOf({ key, code, shiftKey }) {
  if (key === "?") return "help";
  if (key === "/") return "Slash";
  if (shiftKey) return "";
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return /^\p{L}$/u.test(key) || (code === "Slash" && key === ".") ? code : "";
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches('input:not([type="radio"], [type="checkbox"]), textarea, select');
  const isBusy = isTyping || document.querySelector("dialog[open]");
  if (isBusy || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  const key = keyOf(event);
  const control = key && document.querySelector(`[data-key="${key}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) {
    if (getComputedStyle(control).visibility !== "visible") document.querySelector('[name="pane"][value="log"]').click();
    control.focus();
  } else {
    control.click();
  }
});
