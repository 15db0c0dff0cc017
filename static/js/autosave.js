// The editor saves as it is typed in. The server merges that with others' changes, and answers
// with the text as it now stands.

const PAUSE_MS = 700;
const LONGEST_UNSAVED_MS = 5000;
const RETRY_MS = 3000;
const MOST_UNCONFIRMED = 3;

// The open editor's state. `base` is the text that what is typed started from.
let editor = null;

function start() {
  const form = document.getElementById("editor");
  if (form === (editor?.form ?? null)) return;
  editor = form && { form, area: form.elements.text, base: form.elements["initial-text"].value, unconfirmed: [], queue: Promise.resolve() };
  if (!form) return;
  // A hidden input keeps its line breaks as they were sent, and a text area does not.
  editor.base = editor.base.replaceAll("\r\n", "\n");
  report(editor, editor.area.value === editor.base ? "saved" : "failed");
  if (!editor.area.value) editor.area.focus();
}

function report({ form }, state) {
  form.closest(".leaf").dataset.state = state;
  form.toggleAttribute("data-unsaved", state !== "saved");
}

// The caret stays by the same words.
function replaceText(area, text) {
  const old = area.value;
  let [same, sameAtEnd] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (same < shorter && old[same] === text[same]) same++;
  while (sameAtEnd < shorter - same && old.at(-1 - sameAtEnd) === text.at(-1 - sameAtEnd)) sameAtEnd++;
  area.setRangeText(text.slice(same, text.length - sameAtEnd), same, old.length - sameAtEnd, "preserve");
}

function request(each, text) {
  const url = `${each.form.action}?autosave${document.getElementById("preview").hidden ? "" : "&preview"}`;
  if (text === each.base && !each.unconfirmed.length) return fetch(url);
  const body = new FormData(each.form);
  body.delete("action_key");
  body.set("csrfmiddlewaretoken", document.cookie.match(/(?:^|; )shirma_csrf=([^;]+)/)?.[1]);
  body.set("initial-text", each.base);
  for (const earlier of each.unconfirmed) body.append("sent-text", earlier);
  each.unconfirmed = [...new Set([...each.unconfirmed, text])].slice(-MOST_UNCONFIRMED);
  // A refusal then comes as a notice, and not as a redirect.
  return fetch(url, { method: "POST", body, headers: { "HX-Request": "true" } });
}

async function exchange(each) {
  if (each !== editor) return;
  const sent = each.area.value;
  const response = await request(each, sent).catch(() => null);
  const html = response?.ok && await response.text().catch(() => "");
  if (each !== editor) return;
  const reply = Object.assign(document.createElement("template"), { innerHTML: html || "" }).content;
  const [saved, errors, preview] = ["script", "[data-errors]", "[data-preview]"].map((part) => reply.querySelector(part));
  const box = document.getElementById("editor-errors");
  if (preview) htmx.swap("#preview", preview.innerHTML, { swapStyle: "morph" });
  if (saved) {
    const text = JSON.parse(saved.textContent);
    const isCurrent = each.area.value === sent;
    if (isCurrent) replaceText(each.area, text);
    Object.assign(each, { base: isCurrent ? text : sent, unconfirmed: [] });
    box.replaceChildren();
    return report(each, isCurrent ? "saved" : "saving");
  }
  report(each, "failed");
  if (errors) {
    each.unconfirmed = each.unconfirmed.filter((text) => text !== sent);
    box.replaceChildren(...errors.children);
  } else if ([403, 404].includes(response?.status)) {
    box.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: each.form.dataset.gone }));
  } else {
    saveIn(RETRY_MS);
  }
}

let timer;
let typingSince = null;

function save() {
  clearTimeout(timer);
  typingSince = null;
  const each = editor;
  return each && (each.queue = each.queue.then(() => exchange(each)));
}

function saveIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(save, ms);
}

const isSaved = () => !editor.form.matches("[data-unsaved]");

document.addEventListener("input", ({ target, timeStamp }) => {
  if (!editor || target.form !== editor.form) return;
  report(editor, "saving");
  typingSince ??= timeStamp;
  saveIn(target === editor.area && timeStamp - typingSince < LONGEST_UNSAVED_MS ? PAUSE_MS : 0);
});

// Whoever is typing hears of others' changes with their own next save.
document.addEventListener("live:signals", ({ detail }) => {
  if (editor && typingSince === null && (!detail || detail.includes(editor.form.dataset.signal))) save();
});

document.addEventListener("visibilitychange", () => editor && !isSaved() && save());

document.addEventListener("leaving", ({ detail: waits }) => {
  if (editor && !isSaved()) waits.push(save().then(() => isSaved() || confirm(document.body.dataset.leave)));
});

document.addEventListener("submit", async (event) => {
  if (event.target !== editor?.form) return;
  event.preventDefault();
  if (!isSaved()) await save();
  if (isSaved()) htmx.trigger(editor.form, "done", { notebook: editor.form.dataset.page });
}, true);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#previewing");
  if (!button) return;
  const preview = document.getElementById("preview");
  preview.hidden = !preview.hidden;
  button.setAttribute("aria-pressed", !preview.hidden);
  save();
});

if (document.getElementById("notebook")) {
  new MutationObserver(start).observe(document.getElementById("notebook"), { childList: true });
  start();
}
