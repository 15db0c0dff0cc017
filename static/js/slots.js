// The stream says which children of a slot have changed, and their order if that has.

function put(slot, id, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [old, next] = [document.getElementById(id), template.content.firstElementChild];
  if (old) Idiomorph.morph(old, next);
  else slot.append(next);
  if (html.includes(" hx-")) htmx.process(document.getElementById(id));
}

// It moves as little as it can, since a moved element loses its focus.
function arrange(slot, order) {
  const kept = new Set(order);
  for (const child of [...slot.children]) if (!kept.has(child.id)) child.remove();
  let next = slot.firstElementChild;
  for (const id of order) {
    if (next.id === id) next = next.nextElementSibling;
    else next.before(document.getElementById(id));
  }
}

document.addEventListener("live:slots", ({ detail }) => {
  const slots = Object.keys(detail).map((id) => document.getElementById(id)).filter(Boolean);
  for (const slot of slots) {
    const { pieces = {}, order } = detail[slot.id];
    for (const [id, html] of Object.entries(pieces)) put(slot, id, html);
    if (order) arrange(slot, order);
  }
  if (slots.length) document.dispatchEvent(new Event("live:filled"));
});
