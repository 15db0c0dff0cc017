// A list with data-list is searched and lengthened by the server. Whenever it fetches itself, it
// sends what is in its search box, and how much of it has been asked for.

const TYPING_MS = 120;
const sizes = new WeakMap();
// The lists that were ticked or typed in after they last asked, which the reply does not know of.
const touched = new WeakSet();
let timer;

const fetchAgain = (list) => list.dispatchEvent(new Event("refresh"));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get" || !detail.elt.matches("[data-list]")) return;
  touched.delete(detail.elt);
  detail.parameters.find = detail.elt.querySelector("[data-search]")?.value ?? "";
  if (sizes.has(detail.elt)) detail.parameters.shown = sizes.get(detail.elt);
});

document.addEventListener("input", ({ target }) => touched.add(target.closest("[data-list]") ?? target));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const list = detail.requestConfig.elt;
  if (!list.matches("[data-list]") || !touched.has(list)) return;
  detail.shouldSwap = false;
  fetchAgain(list);
});

// Searching is not filling in the form around it, so nothing else hears of it.
document.addEventListener("input", (event) => {
  if (!event.target.matches("[data-search]")) return;
  event.stopPropagation();
  const list = event.target.closest("[data-list]");
  sizes.delete(list);
  // A dialog that shrank would move the box from under the finger.
  if (list.closest("dialog")) list.style.minHeight ||= `${list.offsetHeight}px`;
  clearTimeout(timer);
  timer = setTimeout(fetchAgain, TYPING_MS, list);
}, true);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-list] a[data-more]");
  if (!link) return;
  event.preventDefault();
  const list = link.closest("[data-list]");
  const stops = [...list.querySelectorAll("a, input, select")];
  // The link goes when all is shown, and the keyboard carries on from just before it.
  list.addEventListener("htmx:afterSettle", () => {
    if (!link.isConnected) stops[stops.indexOf(link) - 1]?.focus({ preventScroll: true });
  }, { once: true });
  sizes.set(list, link.dataset.more);
  fetchAgain(list);
});

function choose(match) {
  if (!match?.matches("option")) return match?.click();
  match.selected = true;
  match.parentElement.dispatchEvent(new Event("input", { bubbles: true }));
}

// Enter chooses the first match, once the list is the one for what was typed.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-search]")) return;
  event.preventDefault();
  const [list, typed] = [event.target.closest("[data-list]"), event.target.value];
  if (!typed) return;
  list.addEventListener("htmx:afterSettle", function open({ detail }) {
    if (detail.requestConfig.parameters.find !== event.target.value) return;
    list.removeEventListener("htmx:afterSettle", open);
    if (event.target.value === typed) choose(list.querySelector("[data-match]"));
  });
  clearTimeout(timer);
  fetchAgain(list);
});
