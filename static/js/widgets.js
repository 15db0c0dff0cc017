// Small behaviours that markup asks for with data attributes.

const NOTICE_MS = 5000;
const notices = document.getElementById("notices");
const dialog = document.getElementById("dialog");

function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element);
  });
}

onClick("[data-dismiss]", (button) => button.closest(".notice").remove());
onClick("[data-close]", () => dialog.close());

onClick("[data-copy]", async (button) => {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // There is no navigator.clipboard on a plain-HTTP LAN.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(input.value);
  button.querySelector("span").textContent = button.dataset.copied;
});

onClick("[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const value = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(value, input.min), input.max);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

onClick("[data-add-row]", (button) => {
  const prefix = button.dataset.addRow;
  const count = button.form.elements[`${prefix}-TOTAL_FORMS`];
  const row = document.getElementById(`${prefix}-row`).innerHTML;
  const rows = document.getElementById(prefix);
  rows.insertAdjacentHTML("beforeend", row.replaceAll("__prefix__", count.value++));
  rows.lastElementChild.querySelector("select, [type=text]").focus();
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

for (const notice of notices.querySelectorAll(".notice:not(.error)")) {
  setTimeout(() => notice.remove(), NOTICE_MS);
}

document.querySelector(".invalid :is(input, select, textarea)")?.focus();

document.addEventListener("done", () => notices.replaceChildren());

if (dialog) {
  dialog.addEventListener("toggle", ({ target }) => {
    if (target !== dialog && target.open) target.scrollIntoView({ block: "nearest" });
  }, true);
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === dialog && !dialog.open) dialog.showModal();
    // A modal dialog covers everything that is not inside it.
    if (target === notices && dialog.open) dialog.append(notices);
  });
  const releaseNotices = () => document.body.append(notices);
  dialog.addEventListener("htmx:beforeSwap", ({ target }) => target === dialog && releaseNotices());
  dialog.addEventListener("close", releaseNotices);
  dialog.addEventListener("done", () => dialog.close());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
}
