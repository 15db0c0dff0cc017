// A panel fetches itself again when it, or an element in it, names a signal in `data-signals`.
// One that is out of view is only marked stale, and is fetched when it comes into view. One with
// `data-stale` in it arrives stale, which is also how a reply asks to be followed by another.

const stale = new Set();
// The signals that came while each reply was on its way. It may be older than they are.
const missed = new Map();

function markStale(root, signals) {
  for (const element of [root, ...root.querySelectorAll("[data-signals]")]) {
    const names = element.dataset.signals?.split(" ") ?? [];
    if (names.some((name) => !signals || signals.includes(name))) stale.add(element.closest('[hx-trigger*="refresh"]'));
  }
}

function fetchThoseInView() {
  for (const element of document.querySelectorAll("[data-stale]")) {
    stale.add(element.closest('[hx-trigger*="refresh"]'));
    delete element.dataset.stale;
  }
  if (document.hidden) return;
  for (const panel of [...stale].filter((each) => getComputedStyle(each).visibility !== "hidden")) {
    stale.delete(panel);
    panel.dispatchEvent(new Event("refresh"));
  }
}

document.addEventListener("live:signals", ({ detail }) => {
  for (const signals of missed.values()) signals.push(...detail ?? []);
  markStale(document.body, detail);
  fetchThoseInView();
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "get") return;
  missed.set(xhr, []);
  xhr.addEventListener("loadend", () => missed.delete(xhr));
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const signals = missed.get(detail.xhr) ?? [];
  if (signals.length) markStale(target, signals);
  if (signals.length || target.querySelector("[data-stale]")) fetchThoseInView();
});

for (const name of ["change", "visibilitychange"]) document.addEventListener(name, fetchThoseInView);
window.addEventListener("resize", fetchThoseInView);
document.addEventListener("DOMContentLoaded", () => setTimeout(fetchThoseInView));
