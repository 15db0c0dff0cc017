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
