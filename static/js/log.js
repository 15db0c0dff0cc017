// The log is a window of at most MAX_CARDS consecutive entries, which slides as it is scrolled.

const MAX_CARDS = 160;
const NEAR_PX = 400;
const AT_END_PX = 40;
const RETRY_MS = 1500;

const log = document.getElementById("log");
const older = log.querySelector(".log-older");
const jump = document.querySelector(".log-jump");
const cards = log.getElementsByTagName("article");

// True while newer entries exist than the window holds. Live cards cannot be added then.
let detached = false;
let wasFollowing = true;
let lastTop = 0;
// While a page is being fetched: the cards that came and went, which it may or may not know of.
let meanwhile = null;
let latestWanted = false;

const numberOf = (card) => Number(card.dataset.number);
const first = () => cards[0];
const last = () => cards[cards.length - 1];
const below = () => log.scrollHeight - log.scrollTop - log.clientHeight;
// Only scrolling back stops it: the log also leaves its end when something shortens it.
const following = () => !detached && (below() < AT_END_PX || (wasFollowing && log.scrollTop >= lastTop));

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return document.adoptNode(template.content.firstElementChild);
}

// An answer or a reroll lands in a card that is already there.
function markNewDice(card, old) {
  const facesOf = (roll) => [...roll?.querySelectorAll(".die") ?? []].map((die) => die.textContent).join();
  const before = old.querySelectorAll(".roll");
  card.querySelectorAll(".roll").forEach((roll, i) => roll.classList.toggle("arriving", facesOf(roll) !== facesOf(before[i])));
}

// Returns whether the card is new to the window.
function place(card) {
  const old = document.getElementById(card.id);
  if (old) {
    if (Number(card.dataset.revision) <= Number(old.dataset.revision)) return false;
    card.classList.toggle("unfolded", old.matches(".unfolded"));
    markNewDice(card, old);
    old.replaceWith(card);
  } else {
    let next = null;
    for (let i = cards.length - 1; i >= 0 && numberOf(cards[i]) > numberOf(card); i--) next = cards[i];
    log.insertBefore(card, next);
  }
  htmx.process(card);
  htmx.trigger(card, "placed");
  return !old;
}

const remove = (ids) => ids.forEach((id) => document.getElementById(id)?.remove());

function placeLive(card) {
  const tooOld = !older.hidden && first() && numberOf(card) < numberOf(first());
  const tooNew = detached && (!last() || numberOf(card) > numberOf(last()));
  if (!tooOld && !tooNew && place(card)) card.classList.add("arriving");
}

// A run of bookkeeping is one line until it is tapped. The latest entry is never folded away.
function foldBookkeeping() {
  let head = null;
  for (const card of log.querySelectorAll(".bookkeeping")) {
    const isTucked = card !== last() && !card.matches(".unfolded");
    card.classList.toggle("tucked", isTucked);
    if (!isTucked) continue;
    if (card.previousElementSibling.matches(".tucked")) head.dataset.count++;
    else head = unfoldButton(card);
  }
}

function unfoldButton(card) {
  const button = card.querySelector(".unfold") ?? Object.assign(document.createElement("button"), { type: "button", className: "unfold", textContent: log.dataset.bookkeeping });
  button.dataset.count = 1;
  return button.parentElement ? button : card.appendChild(button);
}

log.addEventListener("click", ({ target }) => {
  if (!target.matches(".unfold")) return;
  steadily(() => {
    for (let card = target.parentElement; card?.matches(".tucked"); card = card.nextElementSibling) card.classList.add("unfolded");
  });
  log.focus({ preventScroll: true });
});

// Makes a change without moving what the reader is looking at.
function steadily(change) {
  const follow = following();
  const anchor = !follow && [...cards].find((card) => !card.matches(".tucked") && card.offsetTop + card.offsetHeight > log.scrollTop);
  const offset = anchor ? anchor.getBoundingClientRect().top : 0;
  const restore = () => {
    const now = anchor && document.getElementById(anchor.id);
    if (follow) log.scrollTop = log.scrollHeight;
    else if (now) log.scrollTop += now.getBoundingClientRect().top - offset;
  };
  change();
  while (follow && cards.length > MAX_CARDS) {
    first().remove();
    older.hidden = false;
  }
  foldBookkeeping();
  restore();
  if (cards.length > MAX_CARDS) {
    const fromTop = log.scrollTop > below();
    while (cards.length > MAX_CARDS) (fromTop ? first() : last()).remove();
    if (fromTop) older.hidden = false;
    else detached = true;
    foldBookkeeping();
    restore();
  }
  noteScroll();
}

async function load(query, apply) {
  meanwhile = { cards: [], gone: [] };
  const response = await fetch(`${log.dataset.url}?${query}`).catch(() => null);
  const html = response?.ok && await response.text().catch(() => null);
  const missed = meanwhile;
  meanwhile = null;
  if (html) {
    const page = parse(html);
    // A screen reader should read out what happens, not what is scrolled back to.
    log.setAttribute("aria-live", "off");
    steadily(() => {
      apply([...page.children], page.dataset.more === "true");
      missed.cards.forEach((card) => placeLive(parse(card)));
      remove(missed.gone);
    });
    setTimeout(() => log.setAttribute("aria-live", "polite"), 100);
  }
  if (!html) setTimeout(query ? loadIfNearEdge : toLatest, RETRY_MS);
  else if (latestWanted) toLatest();
  else loadIfNearEdge();
}

function loadOlder() {
  const edge = numberOf(first());
  load(`before=${edge}`, (page, more) => {
    // The window may have slid meanwhile, and the page would then leave a gap.
    if (numberOf(first()) !== edge) return;
    page.forEach(place);
    older.hidden = !more;
  });
}

function loadNewer() {
  const edge = last() ? numberOf(last()) : 0;
  load(`after=${edge}`, (page, more) => {
    page.forEach(place);
    detached = more;
  });
}

function toLatest() {
  latestWanted = detached && meanwhile !== null;
  if (!detached) log.scrollTop = log.scrollHeight;
  else if (!latestWanted) {
    load("", (page, more) => {
      [...cards].forEach((card) => card.remove());
      page.forEach(place);
      older.hidden = !more;
      detached = false;
      queueMicrotask(toLatest);
    });
  }
}

function noteScroll() {
  wasFollowing = following();
  lastTop = log.scrollTop;
  jump.hidden = wasFollowing;
  if (wasFollowing) jump.classList.remove("has-news");
}

function loadIfNearEdge() {
  if (meanwhile) return;
  if (!older.hidden && log.scrollTop < NEAR_PX && !following()) loadOlder();
  else if (detached && below() < NEAR_PX) loadNewer();
}

document.addEventListener("live:cards", ({ detail }) => {
  meanwhile?.cards.push(...detail);
  steadily(() => detail.forEach((html) => placeLive(parse(html))));
  jump.classList.toggle("has-news", !wasFollowing);
});

document.addEventListener("live:gone", ({ detail }) => {
  meanwhile?.gone.push(...detail);
  steadily(() => remove(detail));
});

document.addEventListener("live:reset", () => {
  detached = true;
  toLatest();
});

// Whoever has just rolled or spoken wants to see it.
document.addEventListener("done", ({ target }) => log.contains(target) || toLatest());
jump.addEventListener("click", toLatest);
older.addEventListener("click", () => meanwhile || loadOlder());
log.addEventListener("scroll", () => { noteScroll(); loadIfNearEdge(); }, { passive: true });

// The on-screen keyboard shortens the log, which must not hide its latest entry.
new ResizeObserver(() => { if (wasFollowing) log.scrollTop = log.scrollHeight; }).observe(log);

foldBookkeeping();
log.scrollTop = log.scrollHeight;
