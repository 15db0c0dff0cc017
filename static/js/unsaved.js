// Asks before a page is left with typed work on it, which anything marks with data-unsaved.

const question = document.body.dataset.leave;
const hasWork = () => document.querySelector("[data-unsaved]") !== null;
let leaving = false;

document.addEventListener("input", ({ target }) => {
  const isGuarded = target.form?.matches("[data-guarded]") || target.name === "comment";
  if (isGuarded && !target.dataset.filter) target.form.dataset.unsaved = "";
});

// An iPhone never asks by itself.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || !hasWork()) return;
  leaving = confirm(question);
  if (!leaving) event.preventDefault();
});

window.addEventListener("submit", (event) => {
  leaving = !event.defaultPrevented && event.target.matches("[data-unsaved], :has([data-unsaved])");
});
document.addEventListener("done", ({ target }) => target.closest("form")?.removeAttribute("data-unsaved"), true);
window.addEventListener("pageshow", () => { leaving = false; });

window.addEventListener("beforeunload", (event) => {
  if (leaving || !hasWork()) return;
  event.preventDefault();
  event.returnValue = question;
});
