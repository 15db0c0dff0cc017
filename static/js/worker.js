// The service worker. It keeps a copy for each of the user's seats, and shows it in place of a page
// that Shirma does not answer. Each copy has a cache, named "shirma-copy USER ADDRESS".
"use strict";

const KIND = "shirma-copy";
// The pages by which a player comes back: the start, an invite, and those of a campaign.
const PAGES = /^\/($|join\/|c\/)/;
const FILES = /\/(export|pictures\/\w+|portrait)\//;
const PICTURES = /<img src="([^"]+\?copy)"/g;
const KEPT_HEADERS = ["Content-Type", "Content-Security-Policy", "ETag", "Last-Modified"];
const PATIENCE_MS = 4000;
const BUSY_MS = 5000;
const TRIES = 3;
const FETCH_MS = 120000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// A tunnel with nothing behind it has its own errors, and one of them is 404.
const isOurs = (response) => response.headers.has("X-Shirma");

function ask(url, ms, headers = {}) {
  const control = new AbortController();
  setTimeout(() => control.abort(), ms);
  return fetch(url, { headers, cache: "no-store", signal: control.signal });
}

async function copies() {
  const names = (await caches.keys()).map((name) => [name, ...name.split(" ")]);
  return names.filter(([, kind]) => kind === KIND).map(([name, , user, url]) => ({ name, user, url }));
}

self.addEventListener("install", (event) => {
  // Where a browser has these routes, taps and streams do not even wake the worker.
  const routes = [{ requestMode: "cors" }, { requestMethod: "POST" }].map((condition) => ({ condition, source: "network" }));
  event.addRoutes?.(routes).catch(() => {});
  self.skipWaiting();
});

// Keeping

let queue = Promise.resolve();

self.addEventListener("message", (event) => {
  // The server makes one copy at a time for a user.
  queue = queue.then(() => refreshAll(event.data)).catch(() => {});
  event.waitUntil(queue);
});

async function refreshAll({ user, copy, all }) {
  const kept = all ? (await copies()).filter((each) => each.user === user).map((each) => each.url) : [];
  for (const url of new Set([copy, ...kept].filter(Boolean))) await refresh(`${KIND} ${user} ${url}`, url);
}

async function refresh(name, url, tries = TRIES) {
  // It is opened first, so that if a sign-out deletes it meanwhile, what is put there goes with it.
  const cache = await caches.open(name);
  const tag = (await cache.match(url))?.headers.get("ETag");
  const response = await ask(url, FETCH_MS, tag ? { "If-None-Match": tag } : {});
  if (!isOurs(response)) return;
  if (response.status === 404) return caches.delete(name);
  if (response.status === 204 && tries > 1) return sleep(BUSY_MS).then(() => refresh(name, url, tries - 1));
  if (response.status === 200) await keep(cache, url, response);
  await refreshPictures(cache, url);
}

async function keep(cache, url, response) {
  const headers = [...response.headers].filter(([name]) => KEPT_HEADERS.some((kept) => kept.toLowerCase() === name));
  await cache.put(url, new Response(await response.blob(), { headers }));
}

// A picture never changes, so only the new ones are fetched.
async function refreshPictures(cache, url) {
  const html = await (await cache.match(url))?.text() ?? "";
  const missing = new Set([url, ...[...html.matchAll(PICTURES)].map((match) => match[1])]);
  for (const request of await cache.keys()) {
    const { pathname, search } = new URL(request.url);
    if (!missing.delete(pathname + search)) await cache.delete(request);
  }
  missing.delete(url);
  for (const picture of missing) {
    const response = await ask(picture, FETCH_MS);
    if (response.ok && isOurs(response)) await keep(cache, picture, response);
  }
}

// Showing

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (search === "?copy" && request.destination === "image") {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && PAGES.test(pathname) && !FILES.test(pathname)) {
    event.respondWith(pageOrCopy(request, pathname));
  }
});

async function pageOrCopy(request, path) {
  const live = fetch(request);
  const response = await Promise.race([live.catch(() => null), silence(live)]);
  if (response && (response.status < 400 || isOurs(response))) return response;
  return await copyFor(path).catch(() => null) ?? live;
}

// A computer that is off may refuse nothing and only stay silent. A page that is merely slow is
// waited for, so this ends only if Shirma does not answer a small request either.
async function silence(live) {
  const isOver = await Promise.race([live.then(() => true, () => true), sleep(PATIENCE_MS)]);
  const isUp = isOver || await ask("/healthz", PATIENCE_MS).then(isOurs, () => false);
  return isUp ? live.catch(() => null) : null;
}

// A campaign's own copy, or for any other page the one that changed last.
async function copyFor(path) {
  const campaign = path.match(/^\/c\/[^/]+\//)?.[0] ?? "/";
  const fitting = (await copies()).filter(({ url }) => url.startsWith(campaign));
  const found = await Promise.all(fitting.map(({ name, url }) => caches.match(url, { cacheName: name })));
  const madeAt = (response) => Date.parse(response.headers.get("Last-Modified"));
  const [latest] = found.filter(Boolean).sort((one, other) => madeAt(other) - madeAt(one));
  return latest && new Response(withLocalTime(await latest.text()), { headers: latest.headers });
}

// The server does not know the reader's time zone, and the copy has no script.
function withLocalTime(html) {
  const language = html.match(/<html lang="([\w-]+)"/)[1];
  const format = new Intl.DateTimeFormat(language, { dateStyle: "long", timeStyle: "short", hourCycle: "h23" });
  return html.replace(/(<time datetime="([^"]+)">)[^<]*/, (_, tag, moment) => tag + format.format(new Date(moment)));
}
