// While a phone's log is hidden, its news comes to the foot of the screen.

const RECENT = 30;
const NEWS = ".check:has(.roll:not([hidden])), .dice, .chat, .whisper, .table_roll, .award, .fight:has(.hurt, .healed, .used, .ended, .affected, .rest)";

const logPane = document.querySelector(".log-pane");
const logTab = document.querySelector('[name="pane"][value="log"]');
const latest = document.getElementById("latest");
const announcement = document.getElementById("announcement");
const unread = document.getElementById("unread");

let newest = Math.max(0, ...[...logPane.querySelectorAll("article")].map((card) => card.dataset.number));

function spoken(card) {
  const copy = card.cloneNode(true);
  for (const control of copy.querySelectorAll(".card-meta, .button, .rule-link")) control.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

// A called check is announced by its prompt, and is news here once it has a result or bars the player.
const isAwaited = (card) => card.querySelector(card.querySelector(".result, .mine.is-gated") ? ".mine.is-awaited" : ".is-awaited");

function show(card) {
  // Whose turn it is will have changed by the time this is read.
  for (const line of card.querySelectorAll(".line:is(.turn, .round)")) line.remove();
  latest.dataset.entry = card.id;
  card.removeAttribute("id");
  card.classList.add("arriving");
  latest.firstElementChild.replaceChildren(card);
  htmx.process(card);
  htmx.trigger(card, "placed");
  latest.classList.toggle("folded", !card.querySelector(".mine, .roll-actions > :not([hidden])"));
  latest.hidden = false;
}

function hide() {
  latest.hidden = true;
  latest.dataset.entry = "";
  latest.firstElementChild.replaceChildren();
}

document.addEventListener("live:cards", ({ detail }) => {
  const template = document.createElement("template");
  template.innerHTML = detail.join("");
  const cards = [...template.content.children];
  const before = newest;
  newest = Math.max(newest, ...cards.map((card) => card.dataset.number));
  if (getComputedStyle(logPane).visibility === "visible") return;
  // A hidden log says nothing to a screen reader.
  announcement.textContent = cards.slice(-3).map(spoken).join(" ");
  const news = cards.filter((card) => card.matches(NEWS));
  const count = news.filter((card) => card.dataset.number > before && !card.querySelector(".mine")).length;
  if (count) Object.assign(unread, { textContent: Math.min(Number(unread.textContent) + count, 99), hidden: false });
  const fresh = news.filter((card) => !isAwaited(card) && (card.id === latest.dataset.entry || card.dataset.number > newest - RECENT));
  if (fresh.length) show(fresh.at(-1));
  // A turn or a question that comes after it needs the room.
  const last = cards.at(-1);
  if (last?.id !== latest.dataset.entry && last?.querySelector(".line.turn, .mine.is-awaited")) latest.classList.add("folded");
  if (latest.querySelector(".struck")) hide();
});

document.addEventListener("live:reset", hide);
document.addEventListener("live:gone", ({ detail }) => {
  if (detail.includes(latest.dataset.entry)) hide();
  announcement.textContent = "";
});

// It gives way once the player turns to something else, unless it waits for their tap.
for (const name of ["click", "touchmove", "wheel"]) {
  document.querySelector(".table").addEventListener(name, ({ target }) => {
    if (!latest.contains(target) && !latest.querySelector(".primary")) latest.classList.add("folded");
  }, { passive: true });
}

latest.lastElementChild.addEventListener("click", hide);
latest.firstElementChild.addEventListener("click", ({ target }) => {
  if (latest.matches(".folded")) latest.classList.remove("folded");
  else if (!target.closest("a, button")) logTab.click();
});

logTab.addEventListener("change", () => {
  hide();
  Object.assign(unread, { textContent: "", hidden: true });
});
