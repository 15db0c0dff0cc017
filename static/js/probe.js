// Asks the address that the owner typed whether it is this very Shirma, and shows the verdict.

const PATIENCE_MS = 8000;
const root = document.getElementById("probe");

function ask(mode) {
  const control = new AbortController();
  setTimeout(() => control.abort(), PATIENCE_MS);
  return fetch(root.dataset.url, { mode, credentials: "omit", cache: "no-store", signal: control.signal });
}

async function verdict() {
  // A browser hides a stranger's reply behind the same error as no reply, unless it is asked unread.
  const [text, isAnswered] = await Promise.all([
    ask("cors").then((response) => response.text()).catch(() => null),
    ask("no-cors").then(() => true, () => false),
  ]);
  if (text === `shirma ${root.dataset.answer}`) return "this";
  if (text?.trim() === "shirma") return "another";
  if (text !== null || isAnswered) return "other";
  return location.protocol === "https:" && root.dataset.url.startsWith("http:") ? "insecure" : "nothing";
}

if (root) {
  verdict().then((found) => {
    for (const each of root.children) each.hidden = each.dataset.verdict !== found;
    root.scrollIntoView({ block: "nearest" });
  });
}
