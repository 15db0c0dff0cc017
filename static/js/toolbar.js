// What types into the editor besides the keyboard: its toolbar, names for a link, and pictures.

const textArea = () => document.getElementById("editor")?.elements.text;
const completions = () => document.getElementById("completions");

// Unlike setting the value, this can be undone with the keyboard.
function replace(start, end, text) {
  const area = textArea();
  area.focus();
  area.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

function surround({ around, after = around, sample = "" }) {
  const { value, selectionStart: start, selectionEnd } = textArea();
  const selected = value.slice(start, selectionEnd).trimEnd();
  const inside = selected || sample;
  replace(start, start + selected.length, around + inside + after);
  textArea().setSelectionRange(start + around.length, start + around.length + inside.length);
  complete();
}

// With a blank line on either side. The caret is left at its end.
function putBlock(start, end, text) {
  const { value } = textArea();
  const missing = (breaks) => "\n".repeat(Math.max(2 - breaks, 0));
  const before = start ? missing(value.slice(Math.max(start - 2, 0), start).match(/\n*$/)[0].length) : "";
  const after = missing(value.slice(end, end + 2).match(/^\n*/)[0].length);
  replace(start, end, before + text + after);
  const caret = start + before.length + text.length;
  textArea().setSelectionRange(caret, caret);
}

function markLines({ lines: mark, block }) {
  const { value, selectionStart, selectionEnd } = textArea();
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const last = selectionEnd > selectionStart ? selectionEnd - 1 : selectionEnd;
  const end = `${value}\n`.indexOf("\n", last);
  const lines = value.slice(start, end).split("\n");
  const isMarked = !block && lines.every((line) => line.startsWith(mark));
  const text = lines.map((line) => (isMarked ? line.slice(mark.length) : mark + line)).join("\n");
  if (block) putBlock(start, end, `${block}\n${text}`);
  else replace(start, end, text);
}

function use({ dataset: tool }) {
  const { selectionEnd } = textArea();
  if (tool.around) surround(tool);
  else if (tool.lines) markLines(tool);
  else putBlock(selectionEnd, selectionEnd, tool.block);
}

const quotation = () => {
  const { value, selectionStart: caret } = textArea();
  return value.slice(value.lastIndexOf("\n", caret - 1) + 1, caret).match(/^(>[> ]*)(.*)/);
};

// A secret ends at a blank line, so a new paragraph in it would otherwise be saved for players to read.
// The first empty line stays inside, and a second one leaves.
function continueQuotation() {
  const { value, selectionStart: caret, selectionEnd } = textArea();
  const [line, marks, words] = quotation();
  const start = caret - line.length;
  if (words || !value.slice(0, start).endsWith(`\n${marks}\n`)) replace(caret, selectionEnd, `\n${marks}`);
  else replace(start - marks.length - 1, selectionEnd, "\n");
}

function openLink() {
  const { value, selectionStart: caret } = textArea();
  return value.slice(Math.max(caret - 130, 0), caret).match(/(!?)\[\[(?!\/)([^[\]\n|#]*)$/);
}

async function complete() {
  const link = openLink();
  if (!link) return completions().replaceChildren();
  const query = new URLSearchParams({ typed: link[2], ...link[1] && { picture: "" } });
  const response = await fetch(`${textArea().form.dataset.names}?${query}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (!textArea() || openLink()?.[0] !== link[0]) return;
  completions().innerHTML = html;
  completions().firstElementChild?.classList.add("primary");
}

function choose(button) {
  const { value, selectionStart: caret } = textArea();
  const link = openLink();
  const end = caret + (value.slice(caret, caret + 130).match(/^[^[\]\n|#]*\]\]/)?.[0].length ?? 0);
  if (link) replace(caret - link[2].length, end, `${button.value}]]`);
}

document.addEventListener("input", ({ target }) => target === textArea() && complete());

// A phone's keyboard would close if the text lost its focus.
document.addEventListener("mousedown", (event) => event.target.closest(".toolbar button") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".toolbar button");
  if (button?.value) choose(button);
  else if (button) use(button);
  else if (target === textArea()) completions().replaceChildren();
});

document.addEventListener("keydown", (event) => {
  if (event.target !== textArea() || event.isComposing) return;
  const chosen = completions().querySelector(".primary");
  const tool = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && document.querySelector(`[data-shortcut="${event.code}"]`);
  const next = { ArrowDown: chosen?.nextElementSibling, ArrowUp: chosen?.previousElementSibling };
  if (tool) use(tool);
  else if (chosen && openLink() && ["Enter", "Tab"].includes(event.key)) choose(chosen);
  else if (chosen && event.key === "Escape") completions().replaceChildren();
  else if (chosen && event.key in next) for (const each of next[event.key] ? [chosen, next[event.key]] : []) each.classList.toggle("primary");
  else return;
  event.preventDefault();
});

// Phones' keyboards do not name their keys.
document.addEventListener("beforeinput", (event) => {
  if (event.target !== textArea() || event.inputType !== "insertLineBreak" || !quotation()) return;
  event.preventDefault();
  continueQuotation();
});

document.addEventListener("done", ({ detail }) => {
  const area = textArea();
  if (!(detail.embed && area)) return;
  // A phone shows the preview in place of the text, which cannot be typed into then.
  if (!area.offsetParent) document.getElementById("previewing").click();
  putBlock(area.selectionEnd, area.selectionEnd, detail.embed);
  area.selectionStart = area.selectionEnd += 2;
});
