// The command box empties at once and sends in order, so that fast typing loses nothing.

const form = document.getElementById("command");
const input = form.elements.command;
const error = document.getElementById("command-error");
const tray = form.querySelector(".tray");

let queue = Promise.resolve();

async function send(command) {
  let accepted = false;
  const accept = () => { accepted = true; };
  form.addEventListener("done", accept);
  error.replaceChildren();
  await htmx.ajax("post", form.action, { source: form, target: error, values: { command } }).catch(() => {});
  form.removeEventListener("done", accept);
  if (!accepted) input.value = input.value ? `${command} ${input.value}` : command;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const command = input.value.trim();
  input.value = "";
  if (command) queue = queue.then(() => send(command));
});

form.querySelector("[data-tray]").addEventListener("click", ({ currentTarget }) => {
  tray.hidden = !tray.hidden;
  currentTarget.ariaExpanded = String(!tray.hidden);
});

tray.addEventListener("click", ({ target }) => {
  const sides = target.closest("button")?.dataset.sides;
  if (!sides) return;
  const text = input.value.trim();
  const same = new RegExp(`(?<![0-9])([0-9]+)d${sides}$`);
  if (!text.startsWith("/")) input.value = `/r 1d${sides} ${text}`.trim();
  else if (same.test(text)) input.value = text.replace(same, (_, count) => `${Number(count) + 1}d${sides}`);
  else input.value = `${text}${/^\S+$/.test(text) ? " " : "+"}1d${sides}`;
});
