// The page's one dialog, which a link opens with hx-target="#dialog".

const dialog = document.getElementById("dialog");
const notices = document.getElementById("notices");

// Text that took effort to type is not lost to a stray tap beside the dialog.
function mayClose() {
  return !dialog.querySelector("[data-unsaved]") || confirm(dialog.dataset.discard);
}

// A dialog that loads itself again, as for another weapon, keeps what was entered in it.
let entered = new Map();
let carried = null;

dialog.addEventListener("input", ({ target }) => {
  if (target.name && !target.matches("[hx-get]")) entered.set(target.name, new FormData(target.form).getAll(target.name));
});

dialog.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== dialog) return;
  const { verb, elt } = detail.requestConfig;
  carried = verb === "get" && dialog.contains(elt) ? dialog.querySelector("form").id : null;
  if (verb === "get" && !carried) entered = new Map();
});

function enterAgain(form) {
  const inputs = [...form.elements].filter((input) => entered.has(input.name) && input.type !== "hidden");
  for (const input of inputs) {
    const values = entered.get(input.name);
    if (input.matches('[type="checkbox"], [type="radio"]')) input.checked = values.includes(input.value);
    else input.value = values[0] ?? "";
  }
  if (inputs.length) form.dispatchEvent(new Event("change"));
}

dialog.addEventListener("cancel", (event) => mayClose() || event.preventDefault());
dialog.addEventListener("mousedown", ({ target }) => target === dialog && mayClose() && dialog.close());
dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && mayClose() && dialog.close());
dialog.addEventListener("done", () => dialog.close());

// In a box with suggestions, Enter means "this one", and the rest of the form is still to be filled in.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.list) return;
  event.preventDefault();
  const fields = [...event.target.form.elements];
  fields.slice(fields.indexOf(event.target) + 1).find((field) => field.matches("input, select, [type=submit]") && field.offsetParent)?.focus();
});

dialog.addEventListener("toggle", ({ target }) => {
  if (target !== dialog && target.open) target.scrollIntoView({ block: "nearest" });
}, true);

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === dialog) {
    if (!dialog.open) dialog.showModal();
    const form = dialog.querySelector("form");
    if (form?.id === carried) setTimeout(enterAgain, 0, form);
    const fault = dialog.querySelector(".invalid :is(input, select, textarea), .error");
    fault?.focus();
    fault?.scrollIntoView({ block: "center" });
  }
  // A modal dialog covers everything that is not inside it.
  if (target === notices && dialog.open) dialog.append(notices);
});

const releaseNotices = () => document.body.append(notices);

dialog.addEventListener("htmx:beforeSwap", ({ target }) => target === dialog && releaseNotices());
dialog.addEventListener("close", () => {
  releaseNotices();
  if (!dialog.open) dialog.replaceChildren();
});
