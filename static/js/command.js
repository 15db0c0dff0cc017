// The command box empties at once and sends in order, so that fast typing loses nothing.

const form = document.getElementById("command");
const input = form.elements.command;
const error = document.getElementById("command-error");
const tray = form.querySelector(".tray");

// The box has one line, so it shows the breaks of pasted text with a mark.
const BREAK = " ⏎ ";

let queue = Promise.resolve();
// The keys of commands that were not accepted. Sending one again is a retry, not a second roll.
const unsent = new Map();

async function send(command, picks) {
  const key = unsent.get(command) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const accept = () => unsent.delete(command);
  unsent.set(command, key);
  form.addEventListener("done", accept);
  const values = { command: command.replaceAll(BREAK, "\n"), action_key: key, ...picks };
  await htmx.ajax("post", form.action, { source: form, target: error, values }).catch(() => {});
  form.removeEventListener("done", accept);
  if (unsent.has(command)) giveBack(command);
}

// Never joined to other text: a secret roll would go out as part of a message.
function giveBack(command) {
  if (!input.value) {
    input.value = command;
    return;
  }
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  button.textContent = command;
  button.addEventListener("click", () => {
    const typed = input.value.trim();
    input.value = command;
    button.remove();
    if (typed) giveBack(typed);
  });
  form.querySelector(".unsent").append(button);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const command = input.value.trim();
  input.value = "";
  error.replaceChildren();
  // A whisper stays one, even if its recipient is unticked while it waits to be sent.
  const data = new FormData(form);
  const picks = { to: data.getAll("to"), speaker: data.get("speaker") ?? "" };
  const lines = command.split(BREAK).filter((line) => line.trim());
  // A line that is no command may belong to the secret roll above it, so the server refuses those.
  for (const each of lines.every((line) => line.startsWith("/")) ? lines : [command]) {
    queue = queue.then(() => send(each, picks));
  }
});

// A message that is not sent yet outlives a look at another page.
input.value ||= sessionStorage.getItem(form.action) ?? "";
window.addEventListener("pagehide", () => sessionStorage.setItem(form.action, draft()));

// The picks do not, so a whisper is kept as a command.
function draft() {
  const names = [...form.querySelectorAll('[name="to"]:checked')].map((each) => (each.value === "gm" ? "gm" : each.labels[0].textContent.trim()));
  return names.length && /^[^/]/.test(input.value) ? `/w ${names.join(", ")}: ${input.value}` : input.value;
}

input.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trim().split(/\s*\n\s*/);
  if (lines.length < 2) return;
  event.preventDefault();
  input.setRangeText(lines.join(BREAK), input.selectionStart, input.selectionEnd, "end");
});

form.querySelector("[data-tray]").addEventListener("click", ({ currentTarget }) => {
  tray.hidden = !tray.hidden;
  currentTarget.setAttribute("aria-expanded", !tray.hidden);
});

tray.addEventListener("click", ({ target }) => {
  const sides = target.closest("button")?.dataset.sides;
  if (!sides) return;
  const text = input.value.trim();
  const same = new RegExp(`([0-9]+)d${sides}$`);
  if (!text.startsWith("/")) input.value = `/r 1d${sides} ${text}`.trim();
  else if (same.test(text)) input.value = text.replace(same, (_, count) => `${Number(count) + 1}d${sides}`);
  else input.value = `${text}${/^\S+$/.test(text) ? " " : "+"}1d${sides}`;
});

// "/check" completes a skill's name: from the list, or with Tab.
const completions = [...form.querySelectorAll("#commands option")].map((option) => option.value);
const fold = (text) => text.toLowerCase().replaceAll("ё", "е");

input.addEventListener("input", () => {
  if (completions.length && input.value.startsWith("/c")) input.setAttribute("list", "commands");
  else input.removeAttribute("list");
});

input.addEventListener("keydown", (event) => {
  if (event.key === "Escape") input.blur();
  if (event.key !== "Tab" || event.shiftKey || !input.value.startsWith("/c")) return;
  const match = completions.find((each) => fold(each).startsWith(fold(input.value)));
  if (!match) return;
  event.preventDefault();
  input.value = input.value.includes(" ") ? `${match} ` : "/check ";
});
