// Which pane and which sheet are open on the table page.

let openKey = document.getElementById("stage").dataset.sheet;

function showPane(name) {
  document.querySelector(`[name="pane"][value="${name}"]`).click();
}

function markOpenPane() {
  const open = document.querySelector('[name="pane"]:checked').value;
  const links = [...document.querySelectorAll("#main-nav a")];
  // On a wide screen the party and the log have no pane of their own.
  const current = links.find((link) => link.dataset.pane === open) ?? links.find((link) => link.dataset.pane === "stage");
  for (const link of links) link.setAttribute("aria-current", link === current);
}

document.querySelector(".tabs").addEventListener("change", markOpenPane);
markOpenPane();

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-pane]");
  if (!link) return;
  event.preventDefault();
  showPane(link.dataset.pane);
});

function markOpenSheet() {
  const key = document.getElementById("stage").dataset.sheet;
  for (const link of document.querySelectorAll(".member")) {
    if (link.id === `member-${key}`) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (!target.closest("#stage, #party")) return;
  const key = document.getElementById("stage").dataset.sheet;
  if (key !== openKey || detail.requestConfig?.elt.matches(".member, .opens-sheet")) {
    history.replaceState(null, "", key ? `?sheet=${key}` : location.pathname);
    document.querySelector(".stage").scrollTop = 0;
  }
  if (detail.requestConfig?.elt.matches(".member, .opens-sheet")) showPane("stage");
  openKey = key;
  markOpenSheet();
});

function openSheet(key) {
  const url = document.getElementById("stage").getAttribute("hx-get").split("?")[0];
  htmx.ajax("get", `${url}?sheet=${key}`, { target: "#stage", swap: "outerHTML" });
  showPane("stage");
}

// An action that makes a character says which, and its sheet opens.
document.addEventListener("done", ({ detail }) => detail.sheet && openSheet(detail.sheet));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-opens-sheet]");
  if (!link) return;
  event.preventDefault();
  // The browser's Back button then returns to the page that has the link.
  history.pushState(null, "", link.href);
  openSheet(link.dataset.opensSheet);
});

markOpenSheet();
