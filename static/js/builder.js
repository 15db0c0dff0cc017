// The builder sends itself as it is typed in, and the reply is patched over it.

const form = document.getElementById("builder");
const autosaves = "autosave" in form.dataset;

// Inputs changed since the last request left. The reply knows nothing of those changes.
const edited = new Set();
let unsaved = false;

form.addEventListener("input", ({ target }) => {
  edited.add(target.name);
  unsaved = true;
});

form.addEventListener("htmx:beforeSend", ({ target }) => target === form && edited.clear());

// The rest follow the server, or a later save would undo what someone else has changed.
form.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== form || !detail.shouldSwap) return;
  unsaved = edited.size > 0;
  for (const input of form.querySelectorAll('input:not([type="hidden"])')) {
    const typedIn = input === document.activeElement && input.type === "number";
    if (!typedIn && !edited.has(input.name)) input.dataset.settled = "true";
  }
});

// In a draft, a phone keyboard's Go key should move on, not finish the sheet.
form.addEventListener("keydown", (event) => {
  if (!autosaves || event.key !== "Enter" || event.target.type !== "number") return;
  event.preventDefault();
  const inputs = [...form.querySelectorAll('[type="number"]')].filter((input) => input.checkVisibility());
  (inputs[inputs.indexOf(event.target) + 1] ?? event.target).focus();
});

let submitted = false;

form.addEventListener("submit", () => { [unsaved, submitted] = [false, true]; });
form.addEventListener("htmx:beforeRequest", (event) => submitted && event.preventDefault());
window.addEventListener("pageshow", () => { submitted = false; });

// The last keystrokes of a draft are still waiting to be sent when the page is left at once.
window.addEventListener("pagehide", () => {
  if (autosaves && unsaved) navigator.sendBeacon(location.pathname, new FormData(form));
});

window.addEventListener("beforeunload", (event) => {
  if (autosaves && unsaved && !navigator.onLine) event.preventDefault();
});
