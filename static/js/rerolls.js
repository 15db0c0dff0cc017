// A card is written once, but luck and rerolls are spent elsewhere too, and rolls get closed.
// The page's #reroll-funds says how they stand now, and the cards' buttons follow it.

function update(root) {
  const { left, closed, closedBefore, own } = JSON.parse(document.getElementById("reroll-funds").value);
  for (const button of root.querySelectorAll("[data-reroll]")) {
    const { reroll: character, fund, rolledAt } = button.dataset;
    const isClosed = Number(rolledAt) < Math.max(closedBefore, closed[character] ?? 0);
    button.hidden = isClosed || own?.includes(character) === false || Boolean(fund && !left[fund]);
    if (fund) button.querySelector("data").textContent = left[fund] ?? 0;
  }
}

update(document);
document.addEventListener("placed", ({ target }) => update(target));
document.addEventListener("htmx:afterSwap", ({ target }) => update(target.id === "requests" ? document : target));
