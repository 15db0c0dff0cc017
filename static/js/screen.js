// Nobody scrolls a TV, so a long queue keeps whoever has the turn in view.

const follow = () => document.querySelector(".place.active")?.scrollIntoView({ block: "center" });

document.addEventListener("htmx:afterSwap", follow);
follow();
