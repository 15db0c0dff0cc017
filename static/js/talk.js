// Whom the command box whispers to, and whom it speaks as. Both stay until they are cleared.

const form = document.getElementById("command");
const options = document.getElementById("talk");
const button = form.querySelector("[data-talk]");
const talking = document.getElementById("talking");

function showOptions(isShown) {
  options.hidden = !isShown;
  button.setAttribute("aria-expanded", isShown);
}

function tell(part, names) {
  const line = talking.querySelector(part);
  line.hidden = !names.length;
  line.querySelector("b").textContent = names.join(", ");
}

function tellPicks() {
  tell("[data-to]", [...options.querySelectorAll('[name="to"]:checked')].map((input) => input.labels[0].textContent.trim()));
  tell("[data-speaker]", [...options.querySelectorAll("option:checked")].filter((each) => each.value).map((each) => each.text));
  talking.hidden = !talking.querySelector(":is([data-to], [data-speaker]):not([hidden])");
}

button.addEventListener("click", () => {
  showOptions(options.hidden);
  // Fetching it again would lose the picks.
  if (!options.hidden && talking.hidden) htmx.ajax("get", button.dataset.talk, { source: button, target: options });
});

options.addEventListener("input", tellPicks);
options.addEventListener("htmx:afterSettle", tellPicks);
form.elements.command.addEventListener("focus", () => showOptions(false));

talking.querySelector("button").addEventListener("click", () => {
  options.replaceChildren();
  showOptions(false);
  tellPicks();
});
