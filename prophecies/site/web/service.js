// Keeps one whole build, in the languages that have been used, so that the site needs no network. `BUILD` is prepended.

const OWN = `prophecies ${registration.scope} `; // other sites may share this host
const CACHE = OWN + BUILD.name;

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  // Made anew, as a browser opens no page from an answer that was redirected.
  return [address, new Response(await response.blob(), { headers: { "content-type": response.headers.get("content-type") } })];
}

async function part([address, integrity]) {
  const kept = await caches.match(address); // an update fetches only what has changed
  return kept ? [address, kept] : fetched(address, { integrity, cache: "force-cache" }).catch(() => fetched(address, { integrity, cache: "reload" }));
}

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(OWN));
const nameOf = (address) => address.replace(/^.*\/|-\w+\.bin$/g, "");
const languagesNamed = (names) => Object.entries(BUILD.languages).filter(([address]) => names.includes(nameOf(address)));

// Fetch all before keeping any. While a host has only a part of this build, the old one stays.
async function keepAll() {
  const earlier = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
  const wanted = [...Object.entries(BUILD.parts), ...languagesNamed(earlier.flat().map(({ url }) => nameOf(url)))];
  const others = BUILD.others.map((address) => fetched(address, { cache: "no-cache" }));
  const files = new Map(await Promise.all([...wanted.map(part), ...others]));
  // Some hosts add to a page, so it is known by its mark and not by its hash.
  if (!(await files.get("index.html").clone().text()).includes(BUILD.name)) throw new Error("The page is of another build.");
  const cache = await caches.open(CACHE);
  await Promise.all([...files].map(([address, response]) => cache.put(address, response)));
  await skipWaiting();
}

// A page names the languages that it has used.
async function keepLanguages(names) {
  const cache = await caches.open(CACHE);
  for (const language of languagesNamed(names)) if (!(await cache.match(language[0]))) await cache.put(...(await part(language)));
}

// The build before stays too, for a tab that is still open and has yet to load its coach.
async function dropOlder() {
  const older = (await ownCaches()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const isPart = address.startsWith(`${registration.scope}parts/`);
  const kept = await caches.match(address === registration.scope ? "index.html" : address, isPart ? {} : { cacheName: CACHE });
  return kept ?? fetch(request);
}

oninstall = (event) => event.waitUntil(keepAll());
onactivate = (event) => event.waitUntil(dropOlder());
onmessage = (event) => event.waitUntil(keepLanguages(event.data).catch(() => {})); // the next visit asks again
onfetch = (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
};
