// Small behaviours that markup asks for with data attributes.

const NOTICE_MS = 5000;
const notices = document.getElementById("notices");

function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element);
  });
}

onClick("[data-dismiss]", (button) => button.closest(".notice").remove());

onClick("[data-copy]", async (button) => {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // There is no navigator.clipboard on a plain-HTTP LAN.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(input.value);
  button.querySelector("span").textContent = button.dataset.copied;
});

onClick("[data-tick-all]", (button) => {
  const boxes = [...button.form.querySelectorAll(`[name="${button.dataset.tickAll}"]`)];
  const tick = !boxes.some((box) => box.checked);
  for (const box of boxes) box.checked = tick;
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});

onClick("[data-fill]", (button) => {
  const input = button.form.elements[button.dataset.fill];
  input.value = button.textContent;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

onClick("[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const value = (Number(input.value) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(value, input.min), input.max);
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.megabytes) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  if (size > target.dataset.megabytes * 2 ** 20 || target.files.length > target.dataset.mostFiles) {
    target.value = "";
    target.setCustomValidity(target.dataset.refusal);
    target.reportValidity();
    target.addEventListener("blur", () => target.setCustomValidity(""), { once: true });
  } else {
    target.setCustomValidity("");
  }
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => closeMenus(target.closest(".menu-list a, [hx-post]:not([data-stay])") ? null : target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

for (const notice of notices.querySelectorAll(".notice:not(.error)")) {
  setTimeout(() => notice.remove(), NOTICE_MS);
}

// A refusal is out of date soon. One with a list stays, to be worked through.
notices.addEventListener("htmx:afterSwap", () => {
  const notice = notices.querySelector(".notice:not(:has(ul))");
  setTimeout(() => notice?.remove(), 2 * NOTICE_MS);
});
document.querySelector(".invalid :is(input, select, textarea)")?.focus();

document.addEventListener("done", () => notices.replaceChildren());

// Emptied as it is sent, so that the next number can be typed at once.
document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (!target.matches("[data-reset]")) return;
  const input = target.querySelector('input:not([type="hidden"])');
  const typed = input.value;
  input.value = "";
  target.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) input.value ||= typed;
  }, { once: true });
});

const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(language, { day: "numeric", month: "short" });

// The server does not know the reader's time zone.
function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const today = date.toDateString() === new Date().toDateString();
    time.textContent = (today ? "" : `${calendar.format(date)}, `) + clock.format(date);
  }
}

showLocalTimes(document);
for (const name of ["htmx:afterSwap", "placed"]) {
  document.addEventListener(name, ({ target }) => showLocalTimes(target));
}

// A list that adds its choice to the text above it, as a line of its own.
document.addEventListener("change", ({ target }) => {
  if (!(target.matches("[data-adds-line]") && target.value)) return;
  const area = target.previousElementSibling;
  area.value = `${area.value.trimEnd()}\n${target.value}`.trimStart();
  area.rows = Math.max(area.rows, area.value.split("\n").length);
  area.dispatchEvent(new Event("input", { bubbles: true }));
  target.value = "";
});
