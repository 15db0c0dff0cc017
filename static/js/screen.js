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

// A new roll shows through a handout for a while.
const latest = () => document.querySelector("#board-rolls > .card")?.textContent;
let seen = latest(), news;
document.addEventListener("htmx:afterSettle", () => {
  if (seen === latest()) return;
  seen = latest();
  document.body.classList.add("has-news");
  clearTimeout(news);
  news = setTimeout(() => document.body.classList.remove("has-news"), 8000);
});
