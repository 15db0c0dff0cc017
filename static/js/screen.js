// Nobody scrolls a TV, so a long queue keeps whoever has the turn in view.

const follow = () => document.querySelector(".place.active")?.scrollIntoView({ block: "center" });

document.addEventListener("live:filled", follow);
follow();

// The lock lapses whenever the page is hidden. Plain HTTP and older browsers have none.
function stayAwake() {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// A long handout takes the whole width in columns, and is then set smaller until it fits.
function fitHandout() {
  const sheet = document.querySelector(".board-handout > *");
  for (let size = 1.5; sheet && size > 0.3; size *= 0.9) {
    sheet.style.fontSize = `${size}rem`;
    for (const has of [false, true]) {
      sheet.classList.toggle("has-columns", has);
      if (sheet.scrollHeight <= sheet.clientHeight) return;
    }
  }
}

for (const name of ["htmx:afterSettle", "resize", "load"]) window.addEventListener(name, fitHandout);

// A roll is shown for a while after its card changes. A call stays until it is answered.
const SHOWN_MS = 9000;
const rolls = () => [...document.querySelectorAll("#board-rolls > .card")];
const versionOf = (card) => `${card.id} ${card.textContent}`;
let newest = Math.max(0, ...rolls().map((card) => card.dataset.revision));
const shownUntil = new Map(rolls().map((card) => [versionOf(card), 0]));

// A card with many rollers or targets is made smaller until all of it shows.
function fitRoll(card) {
  const most = innerWidth > innerHeight ? 4 : 2;
  const rollers = card.querySelectorAll(".of-group:not([hidden])").length || 1;
  card.style.setProperty("--abreast", Math.ceil(rollers / Math.ceil(rollers / most)));
  for (let zoom = 1; zoom > 0.3; zoom *= 0.9) {
    card.style.zoom = zoom;
    if (card.scrollHeight <= card.clientHeight + 1) return;
  }
}

function showFreshRolls() {
  const before = new Map(shownUntil);
  shownUntil.clear();
  for (const card of rolls()) {
    // An old one comes back into the list when a later one is undone.
    const isNew = !before.has(versionOf(card)) && card.dataset.revision > newest;
    const until = isNew ? Date.now() + SHOWN_MS : before.get(versionOf(card)) ?? 0;
    if (isNew) setTimeout(showFreshRolls, SHOWN_MS + 50);
    shownUntil.set(versionOf(card), until);
    card.classList.toggle("arriving", until > Date.now());
    fitRoll(card);
  }
  newest = Math.max(newest, ...rolls().map((card) => card.dataset.revision));
}

document.addEventListener("htmx:afterSettle", showFreshRolls);
for (const name of ["resize", "load"]) window.addEventListener(name, () => rolls().forEach(fitRoll));
