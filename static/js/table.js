// The table page's panes: which sheet is open, finding a skill, and the latest roll on a phone.

const logPane = document.querySelector(".log-pane");
const latest = document.getElementById("latest");
const unread = document.getElementById("unread");

const fold = (text) => text.trim().toLowerCase().replaceAll("ё", "е");
const logIsShown = () => getComputedStyle(logPane).visibility === "visible";

function showPane(name) {
  document.querySelector(`[name="pane"][value="${name}"]`).click();
}

function markOpenSheet() {
  const key = document.getElementById("stage").dataset.sheet;
  for (const link of document.querySelectorAll(".member")) {
    link.ariaCurrent = link.id === `member-${key}` ? "true" : null;
  }
}

function filterSkills() {
  const input = document.getElementById("skill-filter");
  if (!input) return;
  const query = fold(input.value);
  let found = false;
  for (const group of document.querySelectorAll("#stage [data-group]")) {
    const links = [...group.querySelectorAll("a")];
    for (const link of links) link.hidden = Boolean(query) && !link.dataset.find?.includes(query);
    group.hidden = Boolean(query) && links.every((link) => link.hidden);
    found ||= !group.hidden;
  }
  document.getElementById("no-match").hidden = found;
}

document.addEventListener("input", ({ target }) => target.id === "skill-filter" && filterSkills());

document.addEventListener("keydown", ({ target, key }) => {
  if (key === "Enter" && target.id === "skill-filter" && target.value) {
    document.querySelector("#stage [data-find]:not([hidden])")?.click();
  }
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const source = detail.requestConfig?.elt;
  if (source?.matches(".member")) {
    history.replaceState(null, "", source.href);
    document.querySelector(".stage").scrollTop = 0;
    showPane("stage");
  }
  markOpenSheet();
  filterSkills();
});

let newest = Math.max(0, ...[...logPane.querySelectorAll("article")].map((card) => card.dataset.number));

document.addEventListener("live:cards", ({ detail }) => {
  const template = document.createElement("template");
  template.innerHTML = detail.join("");
  for (const card of [...template.content.children]) {
    const isNew = Number(card.dataset.number) > newest;
    newest = Math.max(newest, card.dataset.number);
    if (logIsShown() || !card.matches(".check, .dice, .chat")) continue;
    if (isNew) {
      unread.textContent = Math.min(Number(unread.textContent) + 1, 99);
      unread.hidden = false;
    }
    if (isNew || latest.dataset.entry === card.id) {
      latest.dataset.entry = card.id;
      card.removeAttribute("id");
      card.classList.add("arriving");
      latest.firstElementChild.replaceChildren(card);
      htmx.process(card);
      latest.hidden = false;
    }
  }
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
