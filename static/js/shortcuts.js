// A control with data-key is worked by that key. Keys go by place, so any layout will do.

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches('input:not([type="radio"], [type="checkbox"]), textarea, select');
  const isBusy = isTyping || document.querySelector("dialog[open]");
  if (isBusy || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  const key = event.key === "?" ? "help" : event.shiftKey ? "" : event.code;
  const control = key && document.querySelector(`[data-key="${key}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) {
    if (!control.checkVisibility({ visibilityProperty: true })) document.querySelector('[name="pane"][value="log"]').click();
    control.focus();
  } else {
    control.click();
  }
});
