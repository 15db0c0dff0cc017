// Makes each action happen once, and says so when one could not be sent.

const GUARD_MS = 400;
const GUARD_PX = 30;
const RESUBMIT_MS = 5000;

// randomUUID is missing on a plain-HTTP LAN.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A quick reply gives the second tap of a double tap a fresh key, or a different control to
// land on, so that tap is dropped before anything sees it.
let lastTap = null;

document.addEventListener("click", (event) => {
  const control = event.target.closest('[type="submit"], a[hx-target="#dialog"]');
  if (lastTap && event.timeStamp - lastTap.time < GUARD_MS) {
    const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < GUARD_PX;
    if (control === lastTap.control || (event.detail && near)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
  }
  lastTap = control && { control, time: event.timeStamp, x: event.clientX, y: event.clientY };
}, true);

document.addEventListener("input", () => { lastTap = null; });

// A second plain submit would abandon the reply to the first, and with it a new player's cookie.
let submittedAt = -Infinity;

window.addEventListener("pageshow", () => { submittedAt = -Infinity; });

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const question = event.target.dataset.confirm;
  if (event.timeStamp - submittedAt < RESUBMIT_MS || (question && !confirm(question))) {
    event.preventDefault();
  } else {
    submittedAt = performance.now();
  }
});

// A control keeps its key until the server has answered, so a retry is the same action.
const keys = new WeakMap();

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  if (!keys.has(detail.elt)) keys.set(detail.elt, newKey());
  if (!("ownKeys" in detail.elt.dataset)) detail.parameters.action_key = keys.get(detail.elt);
  // A picture can take minutes to go up from a phone.
  if (detail.elt.enctype === "multipart/form-data") detail.timeout = 0;
  // Signing in from another tab renews the token that the page was rendered with.
  const token = document.cookie.match(/(?:^|; )shirma_csrf=([^;]+)/);
  if (token) detail.parameters.csrfmiddlewaretoken = token[1];
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 500) keys.delete(detail.elt);
});

function report(templateId, { detail }) {
  // Panels fetch themselves again on reconnecting, and the page already says that it is offline.
  const trigger = detail.requestConfig?.triggeringEvent?.type;
  if (trigger === "refresh" || detail.elt.matches('[hx-trigger^="every"]')) return;
  const notices = document.getElementById("notices");
  notices.replaceChildren(document.getElementById(templateId).content.cloneNode(true));
  htmx.trigger(notices, "htmx:afterSwap");
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.requestConfig.verb === "post") document.querySelector("#notices [data-offline]")?.remove();
});
document.addEventListener("htmx:sendError", (event) => report("offline-notice", event));
document.addEventListener("htmx:timeout", (event) => report("offline-notice", event));
document.addEventListener("htmx:responseError", (event) => {
  report(event.detail.xhr.status === 403 ? "forbidden-notice" : "failed-notice", event);
});

// Some errors, such as a full disk, come with a notice that explains them.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Retarget") === "#notices") Object.assign(detail, { shouldSwap: true, isError: false });
});
