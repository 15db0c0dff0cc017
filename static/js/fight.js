// The fight's pane comes forward when a fight starts, and follows the turn.

const pane = document.getElementById("fight");
const actors = document.getElementById("actors");
const wide = matchMedia("(min-width: 1100px)");
const tab = (name) => document.querySelector(`[name="pane"][value="${name}"]`);
const isRunning = () => pane.querySelector("[data-running]") !== null;
const actor = () => pane.querySelector(".actor.active")?.id;

let [wasRunning, lastActor] = [isRunning(), actor()];

function markNavigation() {
  const link = document.getElementById("to-fight");
  link.classList.toggle("is-on", isRunning());
  link.hidden = !isRunning() && !document.getElementById("plans");
}

function markPicked() {
  const focus = document.getElementById("focus").value.split(".")[0];
  const member = document.getElementById(`mate-${focus.replace("*", "")}`);
  const row = focus.startsWith("*") ? member?.closest(".place") : member;
  const [old, picked] = [pane.querySelector(".picked"), row ?? document.getElementById(`place-${focus}`)];
  if (old !== picked) old?.classList.remove("picked");
  picked?.classList.toggle("picked", true);
}

// The moves of whoever is next are made ready ahead, and shown as soon as that turn comes.
let coming = null;

function prepareComing() {
  const source = document.getElementById("coming");
  coming = source && Object.assign(document.createElement("div"), { innerHTML: source.value, turn: source.dataset.turn });
  if (coming) htmx.process(coming);
}

function showComing() {
  if (!coming || coming.turn !== pane.querySelector("[data-running]")?.dataset.running) return;
  actors.replaceChildren(...coming.children);
  coming = null;
  followActor(false);
}

function followActor(isPicked) {
  // On a narrow screen the moves are above the queue.
  const hasMoved = isPicked || (actor() && actor() !== lastActor);
  if (hasMoved && !wide.matches) pane.scrollTop = 0;
  lastActor = actor();
  markPicked();
}

document.addEventListener("live:filled", () => {
  // The queue gets a frame to itself.
  requestAnimationFrame(() => setTimeout(() => setTimeout(showComing)));
  pane.parentElement.classList.toggle("fighting", isRunning());
  const isTyping = document.activeElement.matches('input:not([type="radio"], [type="checkbox"]), textarea');
  if (isRunning() && !wasRunning && !(isTyping && !document.activeElement.closest("dialog"))) tab("fight").click();
  if (document.getElementById("no-fight") && tab("fight").checked) tab("stage").click();
  wasRunning = isRunning();
  markNavigation();
  markPicked();
});

actors.addEventListener("htmx:afterSwap", ({ detail }) => {
  followActor(detail.requestConfig?.elt.matches(".place-text, .mate"));
  prepareComing();
  // The reply may be from before the turn moved on.
  showComing();
});

// A refusal may mean that this page is behind.
document.getElementById("notices").addEventListener("htmx:afterSwap", () => {
  if (isRunning()) document.dispatchEvent(new Event("live:behind"));
});

// A focus ring left on the old tab would say that it is still the chosen one.
document.querySelector(".tabs").addEventListener("change", ({ target }) => {
  if (document.activeElement.name === "pane") target.focus();
});

const notePane = () => document.body.classList.toggle("sees-fight", tab("fight").checked);
document.querySelector(".tabs").addEventListener("change", notePane);
notePane();
markNavigation();
markPicked();
prepareComing();
