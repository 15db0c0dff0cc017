// Away from the table's log: cards on the page stay current, and one's own roll is shown.

if (!document.getElementById("log")) {
  let answered = false;
  document.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (target.closest("#roll, .prompt")) answered = true;
  });
  document.addEventListener("live:gone", ({ detail }) => {
    for (const card of detail.map((id) => document.getElementById(id))) (card?.closest(".linked") ?? card)?.remove();
  });
  document.addEventListener("live:cards", ({ detail }) => {
    const template = document.createElement("template");
    template.innerHTML = detail.join("");
    for (const card of [...template.content.children]) {
      const old = document.getElementById(card.id);
      if (old) old.replaceWith(card);
      else if (answered && card.matches(".check")) document.getElementById("own-roll").replaceChildren(card);
      else continue;
      answered = false;
      htmx.process(card);
      htmx.trigger(card, "placed");
    }
  });
}
