// A handout opens on a player's screen as it is shown, and any picture opens large.

const LARGEST_SCALE = 12;
const viewer = document.getElementById("viewer");
const zoom = document.getElementById("zoom");
const frame = zoom.querySelector(".zoom-frame");
const { cursor, isGm } = document.getElementById("stream").dataset;

let lastShown = Number(cursor);

document.addEventListener("live:cards", ({ detail }) => {
  const html = detail.findLast((card) => card.includes('class="card handout'));
  if (!html || isGm === "true") return;
  const card = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  if (Number(card.dataset.number) <= lastShown) return;
  lastShown = Number(card.dataset.number);
  htmx.ajax("get", card.querySelector(".shown").getAttribute("hx-get"), { source: viewer, target: viewer });
});

viewer.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== viewer) return;
  zoom.close();
  if (!viewer.open) viewer.showModal();
});
viewer.addEventListener("click", ({ target }) => {
  if (target === viewer || target.closest("[data-leaf], [data-opens-sheet], .playable")) viewer.close();
});
viewer.addEventListener("close", () => viewer.open || viewer.replaceChildren());

// What the GM has taken back leaves the screen.
document.addEventListener("htmx:responseError", ({ target, detail }) => {
  if (detail.xhr.status !== 404) return;
  if (viewer.contains(target)) viewer.close();
  if (target.matches(".leaf") || viewer.contains(target)) zoom.close();
});

let scale = 1;

// The point under the finger stays there. At a scale of 1 the whole picture fits.
function zoomBy(factor, x = innerWidth / 2, y = innerHeight / 2) {
  const image = frame.firstElementChild;
  const before = image.getBoundingClientRect();
  const fit = Math.min(frame.clientWidth, frame.clientHeight * image.naturalWidth / image.naturalHeight);
  scale = Math.min(Math.max(scale * factor, 1), LARGEST_SCALE);
  image.style.width = `${fit * scale}px`;
  const after = image.getBoundingClientRect();
  const ratio = after.width / before.width;
  frame.scrollBy(after.left + (x - before.left) * ratio - x, after.top + (y - before.top) * ratio - y);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-zoom]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const image = Object.assign(new Image(), { src: link.href, alt: link.ariaLabel ?? "", draggable: false });
  image.addEventListener("load", () => zoomBy(1));
  scale = 1;
  frame.replaceChildren(image);
  zoom.showModal();
});

const isLoaded = () => frame.firstElementChild?.style.width;
let dragged = 0;

zoom.addEventListener("click", ({ target, clientX, clientY }) => {
  const button = target.closest("[data-scale]");
  if (target === frame && dragged < 5) zoom.close();
  else if (button && isLoaded()) zoomBy(Number(button.dataset.scale));
  else if (target.matches("img") && dragged < 5) zoomBy(scale > 1 ? 0 : 3, clientX, clientY);
});
zoom.addEventListener("close", () => zoom.open || frame.replaceChildren());

frame.addEventListener("pointerdown", () => { dragged = 0; });
frame.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
  if (pointerType !== "mouse" || !buttons) return;
  dragged += Math.hypot(movementX, movementY);
  frame.scrollBy(-movementX, -movementY);
});

frame.addEventListener("wheel", (event) => {
  if (!isLoaded()) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 400), event.clientX, event.clientY);
}, { passive: false });

let span = 0;

for (const name of ["touchstart", "touchmove"]) {
  frame.addEventListener(name, (event) => {
    if (event.touches.length !== 2 || !isLoaded()) return;
    event.preventDefault();
    const [a, b] = event.touches;
    const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (name === "touchmove" && span) zoomBy(now / span, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    span = now;
  }, { passive: false });
}
