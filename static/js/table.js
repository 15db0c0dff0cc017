// The table page's panes: which sheet is open, and the latest roll on a phone.

const RECENT = 30;

const logPane = document.querySelector(".log-pane");
const latest = document.getElementById("latest");
const announcement = document.getElementById("announcement");
const unread = document.getElementById("unread");

let openKey = document.getElementById("stage").dataset.sheet;

const logIsShown = () => getComputedStyle(logPane).visibility === "visible";

function spoken(card) {
  const copy = card.cloneNode(true);
  for (const control of copy.querySelectorAll(".card-meta, .button, .rule-link")) control.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function showPane(name) {
  document.querySelector(`[name="pane"][value="${name}"]`).click();
}

function markOpenSheet() {
  const key = document.getElementById("stage").dataset.sheet;
  for (const link of document.querySelectorAll(".member")) {
    link.ariaCurrent = link.id === `member-${key}` ? "true" : null;
  }
}

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const key = document.getElementById("stage").dataset.sheet;
  if (key !== openKey || detail.requestConfig?.elt.matches(".member, .opens-sheet")) {
    history.replaceState(null, "", key ? `?sheet=${key}` : location.pathname);
    document.querySelector(".stage").scrollTop = 0;
  }
  if (detail.requestConfig?.elt.matches(".member, .opens-sheet")) showPane("stage");
  openKey = key;
  markOpenSheet();
});

// An action that makes a character says which, and its sheet opens.
document.addEventListener("done", ({ detail }) => {
  if (!detail.sheet) return;
  const url = document.getElementById("stage").getAttribute("hx-get").split("?")[0];
  htmx.ajax("get", `${url}?sheet=${detail.sheet}`, { target: "#stage", swap: "outerHTML" });
  showPane("stage");
});

let newest = Math.max(0, ...[...logPane.querySelectorAll("article")].map((card) => card.dataset.number));

document.addEventListener("live:cards", ({ detail }) => {
  const template = document.createElement("template");
  template.innerHTML = detail.join("");
  const hasLog = logIsShown();
  let shown;
  for (const card of [...template.content.children]) {
    const isNew = Number(card.dataset.number) > newest;
    newest = Math.max(newest, card.dataset.number);
    if (hasLog || !card.matches(".check, .dice, .chat, .fight:has(.hurt, .healed, .used, .ended, .affected, .rest)")) continue;
    if (isNew && !card.querySelector(".mine")) {
      unread.textContent = Math.min(Number(unread.textContent) + 1, 99);
      unread.hidden = false;
    }
    // A called check is announced by its prompt, and is news here once it has a result.
    if (card.matches(".check") && !card.querySelector(".result") && card.querySelector(".status .icon")) continue;
    if (isNew || latest.dataset.entry === card.id || Number(card.dataset.number) > newest - RECENT) {
      latest.dataset.entry = card.id;
      shown = card;
    }
  }
  // A hidden log says nothing to a screen reader.
  if (!hasLog) announcement.textContent = [...template.content.children].slice(-3).map(spoken).join(" ");
  if (!shown) return;
  shown.removeAttribute("id");
  shown.classList.add("arriving");
  latest.firstElementChild.replaceChildren(shown);
  htmx.process(shown);
  latest.hidden = false;
});

function hideLatest() {
  latest.hidden = true;
  latest.dataset.entry = "";
  latest.firstElementChild.replaceChildren();
}

latest.lastElementChild.addEventListener("click", hideLatest);
latest.firstElementChild.addEventListener("click", ({ target }) => target.closest("a, button") || showPane("log"));

document.querySelector(".tabs").addEventListener("change", ({ target }) => {
  if (target.value !== "log") return;
  hideLatest();
  unread.textContent = "";
  unread.hidden = true;
});

markOpenSheet();
