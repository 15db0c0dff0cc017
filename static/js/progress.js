// A link or form with data-heavy shows how far the server has got, if that takes a while.

const DELAY_MS = 500;
const panel = document.getElementById("progress");
const bar = panel.querySelector("progress");
let timer;

function stop() {
  clearTimeout(timer);
  timer = undefined;
  panel.hidden = true;
  document.body.append(panel);
}

// A download leaves the page as it is, so only the end of its job says that it is over.
function start(source) {
  stop();
  const isDownload = source.dataset.heavy === "download";
  bar.removeAttribute("value");
  async function look() {
    const mine = timer;
    const job = await fetch(panel.dataset.url).then((response) => response.json()).catch(() => null);
    if (timer !== mine) return;
    if (isDownload && !job?.is_running) return stop();
    if (job?.share) bar.value = job.share;
    show();
    timer = setTimeout(look, DELAY_MS);
  }
  function show() {
    // A modal dialog covers everything that is not inside it.
    (source.closest("dialog") ?? document.body).append(panel);
    panel.hidden = false;
  }
  timer = setTimeout(() => {
    // Safari sends no request while it waits for the next page, so the bar must not wait for one.
    if (!isDownload) show();
    look();
  }, DELAY_MS);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-heavy]");
  if (link && !event.defaultPrevented && !event.ctrlKey && !event.metaKey) start(link);
});
window.addEventListener("submit", (event) => {
  if (event.target.matches("[data-heavy]") && !event.defaultPrevented) start(event.target);
});
window.addEventListener("pageshow", stop);

document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (!target.matches("[data-heavy]")) return;
  start(target);
  detail.xhr.addEventListener("readystatechange", stop);
  detail.xhr.upload.addEventListener("progress", ({ loaded, total }) => { bar.value = loaded / total; });
});
