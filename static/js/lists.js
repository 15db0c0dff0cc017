// A list with data-list is searched and lengthened by the server. Whenever it fetches itself, it
// sends what is in its search box, and how much of it has been asked for.

const TYPING_MS = 120;
const sizes = new WeakMap();
let timer;

const fetchAgain = (list) => list.dispatchEvent(new Event("refresh"));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get" || !detail.elt.matches("[data-list]")) return;
  detail.parameters.find = detail.elt.querySelector("[data-search]")?.value ?? "";
  if (sizes.has(detail.elt)) detail.parameters.shown = sizes.get(detail.elt);
});

// Searching is not filling in the form around it, so nothing else hears of it.
document.addEventListener("input", (event) => {
  if (!event.target.matches("[data-search]")) return;
  event.stopPropagation();
  const list = event.target.closest("[data-list]");
  sizes.delete(list);
  clearTimeout(timer);
  timer = setTimeout(fetchAgain, TYPING_MS, list);
}, true);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-list] a[data-more]");
  if (!link) return;
  event.preventDefault();
  sizes.set(link.closest("[data-list]"), link.dataset.more);
  fetchAgain(link.closest("[data-list]"));
});

// Enter opens the first match, once the list is the one for what was typed.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-search]")) return;
  event.preventDefault();
  const [list, typed] = [event.target.closest("[data-list]"), event.target.value];
  if (!typed) return;
  list.addEventListener("htmx:afterSettle", function open({ detail }) {
    if (detail.requestConfig.parameters.find !== event.target.value) return;
    list.removeEventListener("htmx:afterSettle", open);
    if (event.target.value === typed) list.querySelector("[data-match]")?.click();
  });
  clearTimeout(timer);
  fetchAgain(list);
});
