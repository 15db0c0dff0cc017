// A box with data-filter narrows the [data-find] elements of its scope as it is typed in.

const fold = (text) => text.trim().toLowerCase().replaceAll("ё", "е");

function apply(input) {
  const scope = document.querySelector(input.dataset.filter);
  const query = fold(input.value);
  for (const item of scope.querySelectorAll("[data-find]")) {
    item.hidden = !item.dataset.find.includes(query);
  }
  const hasMatch = (element) => !query || element.querySelector("[data-find]:not([hidden])");
  for (const group of scope.querySelectorAll("[data-group]")) group.hidden = !hasMatch(group);
  const noMatch = scope.querySelector("[data-no-match]");
  if (noMatch) noMatch.hidden = Boolean(hasMatch(scope));
}

document.addEventListener("input", ({ target }) => target.dataset.filter && apply(target));
document.addEventListener("htmx:afterSwap", () => document.querySelectorAll("[data-filter]").forEach(apply));

document.addEventListener("keydown", (event) => {
  const { dataset, value } = event.target;
  if (event.key !== "Enter" || !dataset.filter) return;
  event.preventDefault();
  if (value) document.querySelector(`${dataset.filter} :is(a, button)[data-find]:not([hidden])`)?.click();
});
