// The search by keyboard: Ctrl+K opens it, the arrows go through its results, and Enter opens one.

const dialog = document.getElementById("dialog");
const opener = document.getElementById("open-search");
const box = () => document.getElementById("finder-text");
const results = () => [...document.querySelectorAll("#found :is(.match, .button)")];

// What is typed while the dialog is on its way. It must not work the single-key shortcuts.
let early = null;
// Enter came before the results of what was typed.
let isWaiting = false;

function openFirst() {
  isWaiting = document.querySelector("#found [data-typed]").dataset.typed !== box().value;
  if (isWaiting) htmx.trigger(box().form, "submit");
  else document.querySelector("#found .match")?.click();
}

opener?.addEventListener("htmx:beforeSend", ({ detail }) => {
  [early, isWaiting] = ["", false];
  detail.xhr.addEventListener("loadend", () => {
    const typed = early;
    early = null;
    if (!typed || !box()) return;
    box().value += typed;
    htmx.trigger(box().form, "submit");
  });
});

window.addEventListener("keydown", (event) => {
  if (early === null || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter") isWaiting = early !== "";
  else if (event.key === "Backspace") early = early.slice(0, -1);
  else if (event.key.length === 1) early += event.key;
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);

window.addEventListener("keydown", (event) => {
  const isK = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "k" : event.code === "KeyK";
  if (!isK || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  if (box()) box().select();
  else if (!dialog.querySelector("[data-unsaved]") && !event.repeat) opener?.click();
});

document.addEventListener("keydown", (event) => {
  if (!event.target.closest(".finder") || event.isComposing || event.ctrlKey || event.metaKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const all = results();
    // From the box, the first result already counts as chosen.
    const from = all.indexOf(event.target === box() ? document.querySelector("#found .match") : event.target);
    const next = all[Math.min(from + step, all.length - 1)] ?? box();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
  } else if (event.target !== box()) {
    if (event.key === "Backspace" || /^\S$/u.test(event.key)) box().focus();
  } else if (event.key === "Enter") {
    event.preventDefault();
    openFirst();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target === box()) isWaiting = false;
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== dialog && target.id !== "found" || !box()) return;
  if (target === dialog) {
    box().focus();
    return box().select();
  }
  target.scrollTop = 0;
  if ("aside" in detail.requestConfig.elt.dataset) target.querySelector(".match")?.focus();
  if (isWaiting) openFirst();
});

// At the table a prepared encounter opens in place. Elsewhere its link leads there.
document.addEventListener("click", ({ target }) => {
  const url = target.closest("[data-plan]")?.dataset.plan;
  if (url && document.getElementById("plans")) htmx.ajax("get", url, { target: "#plans", swap: "morph" });
});

// A card's rule is read in the dialog too, so that nobody leaves the table for it.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".card .rule-link");
  if (!link) return;
  event.preventDefault();
  htmx.ajax("get", `${document.getElementById("open-search").pathname}rules/${link.hash.slice(1)}/`, "#dialog");
});
