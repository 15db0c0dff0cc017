// The page's one dialog, which a link opens with hx-target="#dialog".

const dialog = document.getElementById("dialog");
const notices = document.getElementById("notices");

// Text that took effort to type is not lost to a stray tap beside the dialog.
function mayClose() {
  const typed = dialog.querySelector("form[data-typed]:not(#roll, #call, #gauge-form, #rest, #afflict)");
  return !typed || confirm(dialog.dataset.discard);
}

dialog.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) target.form.dataset.typed = "";
});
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
