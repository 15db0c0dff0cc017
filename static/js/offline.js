// Tells the service worker when a seat's copy may be out of date, and drops other users' copies.

// After a page has loaded or a handout has changed; and after a sheet has, which in a fight is often.
const SOON_MS = 3000;
const LATER_MS = 30000;
const CHANGES_SOON = /^(notebook|sessions|campaign|people)$/;
const CHANGES_LATER = /^(page-|character|roster$)/;
const YEAR_SECONDS = 365 * 24 * 3600;

const page = document.querySelector('meta[name="copies"]');
let timer, due = Infinity, isFirst = true;

async function dropOthers() {
  for (const name of await caches.keys()) {
    const [kind, user] = name.split(" ");
    if (kind === "shirma-copy" && user !== page.dataset.user) await caches.delete(name);
  }
}

// Each page has all the copies checked once, since a seat at another table may be gone.
async function refresh() {
  clearTimeout(timer);
  const message = { user: page.dataset.user, copy: page.dataset.copy, all: isFirst };
  [due, isFirst] = [Infinity, false];
  if (message.copy && message.all) await navigator.serviceWorker.register(page.content).catch(() => {});
  (await navigator.serviceWorker.ready).active.postMessage(message);
}

function refreshIn(ms) {
  if (Date.now() + ms >= due) return;
  due = Date.now() + ms;
  clearTimeout(timer);
  timer = setTimeout(refresh, ms);
}

// Browsers have no service workers on a plain-HTTP LAN, and some have none in a private window.
if (page && navigator.serviceWorker) {
  dropOthers().catch(() => {});
  if (page.dataset.user) window.addEventListener("load", () => refreshIn(page.dataset.copy ? SOON_MS : 0));
  document.addEventListener("live:signals", ({ detail: signals }) => {
    if (!page.dataset.copy) return;
    if (!signals || signals.some((name) => CHANGES_SOON.test(name))) refreshIn(SOON_MS);
    else if (signals.some((name) => CHANGES_LATER.test(name))) refreshIn(LATER_MS);
  });
  // A phone that is put away stops its timers, but lets the worker finish.
  document.addEventListener("visibilitychange", () => document.hidden && due < Infinity && refresh());
}

document.addEventListener("click", ({ target }) => {
  const offer = target.closest("#copy-offer .button")?.parentElement;
  if (!offer) return;
  const { edition, path } = offer.dataset;
  document.cookie = `shirma_copy_offered=${edition}; path=${path}; max-age=${YEAR_SECONDS}; samesite=lax`;
  offer.hidden = true;
});
