// Owns the page's event stream and its cursor. News goes to the document as "live:slots",
// "live:signals", "live:cards" and "live:gone". Behind a proxy that holds a stream back until it
// ends, the page asks for streams that end with their first news: long polls.

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const BETWEEN_CARDS_MS = 150;
const FRAME_MS = 16;
const POLL_MS = 1000;
const HELLO_MS = 4000;
const LONG_POLLS = "shirma-long-polls";
const WARN_AFTER_MS = 700;
const ASLEEP_MS = 10000;

const root = document.getElementById("stream");
const warning = root.querySelector(".reconnecting");
const tabs = new BroadcastChannel("shirma-streams");

let cursor = Number(root.dataset.cursor);
let source = null;
let heartbeatSeconds = 15;
let longPolls = sessionStorage.getItem(LONG_POLLS) !== null;
// Whether the server has greeted this connection, and whether it is one more of a run of polls.
let greeted = false;
let continued = false;
let retryMs = FIRST_RETRY_MS;
let interrupted = false;
let polling = false;
let isFull = false;
let timer, warningTimer;

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
// With no signals, every panel is stale.
const refresh = (signals) => announce("live:signals", signals);

// Cards that come faster than a phone can lay them out are placed together.
const waiting = [];
let resting = false;
function deliver(cards = []) {
  waiting.push(...cards);
  if (resting || !waiting.length) return;
  resting = true;
  announce("live:cards", waiting.splice(0));
  setTimeout(wake, BETWEEN_CARDS_MS);
}

function wake() {
  resting = false;
  deliver();
}

// Slots go first: cards take longer to lay out, and wait until those have been painted.
function fill(slots = {}) {
  if (!Object.keys(slots).length) return;
  announce("live:slots", slots);
  if (resting || document.hidden) return;
  resting = true;
  requestAnimationFrame(() => setTimeout(wake, FRAME_MS));
}

function withdraw(ids) {
  const kept = waiting.filter((html) => !ids.some((id) => html.includes(`id="${id}"`)));
  waiting.splice(0, Infinity, ...kept);
  announce("live:gone", ids);
}

// Its seat, or its role, is no longer the one that the page was made for.
function reload() {
  pause("resting");
  location.reload();
}

const handlers = {
  hello(data) {
    if (`${data.seat} ${data.is_gm}` !== `${root.dataset.seat} ${root.dataset.isGm}`) return reload();
    if (longPolls) sessionStorage.setItem(LONG_POLLS, "");
    heartbeatSeconds = data.heartbeat;
    retryMs = FIRST_RETRY_MS;
    polling = data.polling;
    greeted = true;
    isFull = false;
    showWarning(false);
    root.dataset.state = "live";
    if (interrupted || !continued) refresh(interrupted ? null : ["presence"]);
    interrupted = false;
    tabs.postMessage("streaming");
  },
  news(data) {
    fill(data.slots);
    if (data.signals) refresh(data.signals);
    if (data.gone?.length) withdraw(data.gone.map((key) => `entry-${key}`));
    if (data.cards?.length) deliver(data.cards);
    cursor = data.cursor ?? cursor;
  },
  reset(data) {
    fill(data.slots);
    announce("live:reset");
    refresh(null);
    cursor = data.cursor;
  },
  full() {
    isFull = true;
  },
  heartbeat() {
    // Comings and goings between two polls are not told.
    if (longPolls && continued) refresh(["presence"]);
  },
};

const silenceMs = () => heartbeatSeconds * 2000 + 5000;

function open(next) {
  disconnect();
  [greeted, continued] = [false, next];
  const wait = longPolls ? `&wait=${continued ? heartbeatSeconds : 0}` : "";
  source = new EventSource(`${root.dataset.url}?cursor=${cursor}${wait}`);
  for (const [name, handle] of Object.entries(handlers)) {
    source.addEventListener(name, (event) => {
      // A connection can die without an error, as when a phone changes networks.
      after(silenceMs(), retry);
      handle(JSON.parse(event.data));
    });
  }
  source.onerror = () => {
    // CLOSED means that the server answered, and not with a stream.
    if (source.readyState === EventSource.CLOSED) reloadIfShutOut();
    if (!(greeted && (polling || longPolls))) return retry();
    source.close();
    after(polling ? POLL_MS : 0, () => open(longPolls));
  };
  if (continued) after(silenceMs(), retry);
  else after(HELLO_MS, tryTheOtherWay);
}

const connect = () => open(false);

function tryTheOtherWay() {
  longPolls = !longPolls;
  if (longPolls) return connect();
  sessionStorage.removeItem(LONG_POLLS);
  retry();
}

function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  source = null;
}

function pause(state) {
  disconnect();
  interrupted = true;
  root.dataset.state = state;
}

function retry() {
  pause("reconnecting");
  showWarning(true);
  after(retryMs * (1 + Math.random() / 3), connect);
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

function showWarning(show) {
  root.querySelector(".too-many").hidden = !(show && isFull);
  if (show) {
    warningTimer ??= setTimeout(() => { warning.hidden = isFull; }, WARN_AFTER_MS);
  } else {
    clearTimeout(warningTimer);
    warningTimer = undefined;
    warning.hidden = true;
  }
}

async function reloadIfShutOut() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(response?.status)) reload();
}

function resume() {
  if (!source) connect();
}

// Browsers allow six connections to a host, so a hidden tab leaves streaming to another.
tabs.onmessage = ({ data }) => {
  if (data === "anyone?" && source) tabs.postMessage("streaming");
  if (data === "streaming" && document.hidden) pause("resting");
  if (data === "leaving" && !source) after(Math.random() * POLL_MS, resume);
};

let hiddenAt = 0;

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
    tabs.postMessage("anyone?");
  } else if (!source || Date.now() - hiddenAt > ASLEEP_MS) {
    // A phone that has slept may still believe in a connection that is long gone.
    interrupted = true;
    connect();
  }
});

window.addEventListener("pagehide", () => {
  if (source) tabs.postMessage("leaving");
  pause("resting");
});
window.addEventListener("pageshow", (event) => event.persisted && resume());
window.addEventListener("offline", retry);
window.addEventListener("online", connect);
document.addEventListener("done", resume);
document.addEventListener("live:behind", () => {
  interrupted = true;
  connect();
});

// A panel that could not be fetched tries again, unless reconnecting will do that for it.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches('[hx-trigger*="refresh"]')) return;
  // What it shows is no longer for this seat.
  if ([403, 404].includes(detail.xhr.status)) reloadIfShutOut();
  if (detail.xhr.status && detail.xhr.status < 500) return;
  setTimeout(() => source && detail.elt.dispatchEvent(new Event("refresh")), LONGEST_RETRY_MS);
});

// Panels must be ready for their signals before the first one comes.
document.addEventListener("DOMContentLoaded", () => setTimeout(resume));
