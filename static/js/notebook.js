// The notebook: a list of pages, and beside it the one thing that is open, its leaf.

const notebook = document.getElementById("notebook");
const tab = document.querySelector('[name="pane"][value="notebook"]');
const leaf = () => document.getElementById("leaf");
const blank = leaf()?.matches(".is-blank") && leaf().cloneNode(true);
const listUrl = notebook?.dataset.url;
const campaignUrl = listUrl?.replace(/notebook\/$/, "");

function markOpenPage() {
  for (const link of notebook.querySelectorAll(".contents a[data-leaf]")) {
    if (leaf().dataset.url?.startsWith(link.pathname)) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function goToHeading(hash) {
  const fold = (text) => text.trim().toLowerCase().replaceAll("ё", "е");
  const name = hash && fold(decodeURIComponent(hash).split("#").at(-1));
  [...leaf().querySelectorAll(".writing :is(h1, h2, h3, h4, h5, h6)")].find((each) => fold(each.textContent) === name)?.scrollIntoView();
}

function closeLeaf() {
  leaf().replaceWith(blank.cloneNode(true));
  noteNewLeaf();
}

// The list may have come back into view, and may be stale.
function noteNewLeaf() {
  markOpenPage();
  notebook.dispatchEvent(new Event("change", { bubbles: true }));
}

// One at a time, since each replaces the leaf that the one before has put there.
let opening = Promise.resolve();

function open(address, options) {
  opening = opening.then(() => openNow(address, options)).catch(() => {});
}

async function openNow(address, { isNew = true } = {}) {
  const url = new URL(address, location.href);
  const path = url.pathname + url.search;
  if (url.origin !== location.origin || !path.startsWith(campaignUrl)) return;
  // The editor saves first, and may ask to stay.
  const waits = [];
  leaf().dispatchEvent(new CustomEvent("leaving", { bubbles: true, detail: waits }));
  if ((await Promise.all(waits)).includes(false)) return;
  tab?.click();
  const isList = url.pathname === listUrl;
  if (isList) closeLeaf();
  else await htmx.ajax("get", path, { source: notebook, target: leaf(), swap: "outerHTML" });
  const here = `${campaignUrl}?notebook${isList ? "" : `=${path}`}`;
  if (isNew && here !== location.pathname + location.search) history.pushState(null, "", here);
  noteNewLeaf();
  if (!leaf().contains(document.activeElement)) leaf().focus({ preventScroll: true });
  goToHeading(url.hash);
}

function followAddress() {
  const address = new URLSearchParams(location.search).get("notebook");
  if (address !== null) open(address || listUrl, { isNew: false });
  else if (tab.checked) document.querySelector('[name="pane"][value="stage"]').click();
}

function toggleFolder(link) {
  const toggled = document.getElementById("toggled");
  const input = [...toggled.children].find((each) => each.value === link.dataset.folder);
  if (input) input.remove();
  else toggled.append(Object.assign(document.createElement("input"), { type: "hidden", name: "toggled", value: link.dataset.folder }));
  link.dispatchEvent(new Event("input", { bubbles: true }));
  link.closest("[data-list]").dispatchEvent(new Event("refresh"));
}

// An action can say what is to be opened next.
document.addEventListener("done", ({ target, detail }) => {
  if (detail.notebook && tab) open(detail.notebook);
  else if (detail.notebook) location.assign(detail.notebook);
  else if (target.closest("[data-reloads]")) location.reload();
});

// Away from the table, links are plain links.
if (tab) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-leaf], a[data-folder]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if ("folder" in link.dataset) toggleFolder(link);
    else open(link.href);
  });
  window.addEventListener("popstate", followAddress);
  document.addEventListener("DOMContentLoaded", () => setTimeout(followAddress));
  // What was open has been erased, or is no longer for this seat.
  notebook.addEventListener("htmx:responseError", ({ target, detail }) => {
    if (target === leaf() && [403, 404].includes(detail.xhr.status)) closeLeaf();
  });
}

if (notebook) {
  markOpenPage();
  goToHeading(location.hash);
  notebook.addEventListener("htmx:afterSettle", markOpenPage);
}

// With some text selected, Show shows the blocks that it touches. The tap itself may unselect it.
const UNSELECT_MS = 300;
let spots = [];
let timer;

function select(blocks) {
  spots = blocks.length ? [blocks[0].dataset.spot, blocks.at(-1).dataset.spot] : [];
  notebook.classList.toggle("has-selection", blocks.length > 0);
}

document.addEventListener("selectionchange", () => {
  if (!document.getElementById("show-page")) return;
  const selection = getSelection();
  const blocks = selection.isCollapsed ? [] : [...leaf().querySelectorAll("[data-spot]")];
  clearTimeout(timer);
  timer = setTimeout(select, blocks.length ? 0 : UNSELECT_MS, blocks.filter((block) => isTouched(block, selection.getRangeAt(0))));
});

// A selection often ends at the very start of the next block.
function isTouched(block, range) {
  if (!range.intersectsNode(block)) return false;
  const part = range.cloneRange();
  if (!block.contains(range.startContainer)) part.setStartBefore(block);
  if (!block.contains(range.endContainer)) part.setEndAfter(block);
  return part.toString().trim() !== "" || part.cloneContents().querySelector("img") !== null;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "show-page" && spots.length) detail.parameters.spot = spots;
});
notebook?.addEventListener("leaving", () => select([]));
