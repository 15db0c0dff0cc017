// A panel fetches itself again when it, or an element in it, names a signal in `data-signals`.
// One that is out of view is only marked stale, and is fetched when it comes into view.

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
  if (!missed.get(detail.xhr)?.length) return;
  markStale(target, missed.get(detail.xhr));
  fetchThoseInView();
});

for (const name of ["change", "visibilitychange"]) document.addEventListener(name, fetchThoseInView);
window.addEventListener("resize", fetchThoseInView);
