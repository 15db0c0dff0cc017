// A box with data-filter narrows the [data-find] elements of its scope as it is typed in.

const fold = (text) => text.trim().toLowerCase().replaceAll("ё", "е");

// With data-keywords, the server says which rolls cover what is typed, by its address and the text.
const covering = new Map();

async function learn(input) {
  const url = keywordsUrl(input);
  if (!url || covering.has(url)) return;
  const reply = await fetch(url).then((response) => response.json()).catch(() => null);
  if (reply) covering.set(url, reply.subjects);
}

function keywordsUrl({ dataset, value }) {
  return dataset.keywords && fold(value).length > 2 && `${dataset.keywords}?find=${encodeURIComponent(fold(value))}`;
}

function apply(input) {
  const scope = document.querySelector(input.dataset.filter);
  const query = fold(input.value);
  const covered = covering.get(keywordsUrl(input)) ?? [];
  for (const item of scope.querySelectorAll("[data-find]")) {
    const isCovered = item.dataset.find && covered.some((subject) => item.pathname?.endsWith(`/${subject}/`));
    item.hidden = !(item.dataset.find.includes(query) || isCovered);
  }
  const hasMatch = (element) => !query || element.querySelector("[data-find]:not([hidden])");
  for (const group of scope.querySelectorAll("[data-group]")) group.hidden = !hasMatch(group);
  const noMatch = scope.querySelector("[data-no-match]");
  if (noMatch) noMatch.hidden = Boolean(hasMatch(scope));
}

document.addEventListener("input", async ({ target }) => {
  if (!target.dataset.filter) return;
  // A name shows at once. Anything else waits, or the list would blink empty at each letter.
  const items = [...document.querySelectorAll(`${target.dataset.filter} [data-find]`)];
  if (items.some((item) => item.dataset.find.includes(fold(target.value)))) apply(target);
  const typed = target.value;
  await learn(target);
  if (target.value === typed) apply(target);
});
document.addEventListener("htmx:afterSwap", () => document.querySelectorAll("[data-filter]").forEach(apply));

document.addEventListener("keydown", async (event) => {
  const { dataset, value } = event.target;
  if (event.key !== "Enter" || !dataset.filter) return;
  event.preventDefault();
  if (!value) return;
  await learn(event.target);
  apply(event.target);
  // What has it in its name comes before what only covers it.
  const shown = [...document.querySelectorAll(`${dataset.filter} :is(a, button)[data-find]:not([hidden])`)];
  (shown.find((item) => item.dataset.find.includes(fold(value))) ?? shown[0])?.click();
});
