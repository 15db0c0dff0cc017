// The builder sends itself as it is typed in, and the reply is patched over it.

const form = document.getElementById("builder");
const bar = () => document.getElementById("save-bar");
const autosaves = () => Boolean(bar()?.matches("[data-autosave]"));

// Inputs changed since the last request left. The reply knows nothing of those changes.
const edited = new Set();
// By name, the values that were sent and whose saving has not been confirmed. Told of them, the
// server does not take one of this page's own writes for someone else's.
const sent = new Map();
let submitted = false;

// A reload of a page that answers a POST would send it again.
history.replaceState(null, "", location.href);

function withSent(data) {
  for (const [name, values] of sent) for (const value of values) data.append(`sent-${name}`, value);
  return data;
}

form.addEventListener("formdata", ({ formData }) => withSent(formData));

form.addEventListener("input", ({ target }) => {
  edited.add(target.name);
  // A draft needs no warning while it can be sent as the page is left.
  if (!autosaves() || !navigator.onLine) bar().dataset.unsaved = "";
});

form.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === form && (submitted || !bar())) event.preventDefault();
});

form.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target !== form) return;
  for (const name of autosaves() ? edited : []) {
    sent.set(name, [...(sent.get(name) ?? []), detail.requestConfig.formData.get(name) ?? ""]);
  }
  edited.clear();
});

// Each input follows the server, unless it has been typed in since. That one keeps what it was
// seen to hold as well, so that a change which someone made meanwhile shows as a clash.
form.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== form || !detail.shouldSwap) return;
  for (const input of form.querySelectorAll("input")) {
    const isEdited = edited.has(input.name.replace(/^initial-/, ""));
    input.dataset.patch = isEdited ? "keep" : "value";
    if (!isEdited) sent.delete(input.name);
  }
});

form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== form) return;
  if (edited.size && bar() && !autosaves()) bar().dataset.unsaved = "";
  for (const fold of form.querySelectorAll("details")) fold.open ||= Boolean(fold.querySelector(".error"));
});

form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target === form && !detail.successful && sent.size) bar().dataset.unsaved = "";
});

// In a draft, a phone keyboard's Go key should move on, not finish the sheet.
form.addEventListener("keydown", (event) => {
  if (!autosaves() || event.key !== "Enter" || event.target.type !== "number") return;
  event.preventDefault();
  const inputs = [...form.querySelectorAll('[type="number"]')].filter((input) => !input.closest("details:not([open])"));
  (inputs[inputs.indexOf(event.target) + 1] ?? event.target).focus();
});

form.addEventListener("submit", () => { submitted = true; });
window.addEventListener("pageshow", () => { submitted = false; });

// The last keystrokes of a draft are still waiting to be sent when the page is left at once.
window.addEventListener("pagehide", () => {
  if (autosaves() && !submitted && (edited.size || sent.size)) navigator.sendBeacon(location.pathname, new FormData(form));
});
