// Stands in for the widget's model, with Python in a worker. `render`, `Python` and the keeper are prepended, and `Speech` has run.

const HOST = "prophecies.site.host";

const [front, screen, starting] = ["front", "screen", "starting"].map((id) => document.getElementById(id));
const gameStyle = document.head.appendChild(document.createElement("style"));
const state = {};
const handlers = { "change:frame": new Set(), "msg:custom": new Set(), link: new Set() };
const fire = (event, ...values) => handlers[event].forEach((handler) => handler(...values));
const service = SITE.service ? offlineService() : null;
let python, keeper, close, hasFailed;
let missing = 0; // bytes that have yet to arrive
let queue = Promise.resolve();
const languages = new Map([["en", Promise.resolve(null)]]); // each one's archive, once it has been asked for
const unpacked = new Set(["en"]);
let spoken = "en"; // by Python
let wanted; // the latest choice

const model = {
  get: (name) => state[name],
  on: (event, handler) => handlers[event].add(handler),
  off: (event, handler) => handlers[event].delete(handler),
  send(message, _, buffers = []) {
    if (message.name === "speak") chooseLanguage(message.arg);
    else inTurn(() => ask("receive", JSON.stringify(message), buffers.map((each) => new Uint8Array(each))));
  },
};

// A static host knows no /play, so the page's address follows a #.
const link = {
  state: () => (hasFailed ? "gone" : "up"),
  address: () => location.hash.slice(1),
  watch(handler, signal) {
    handlers.link.add(handler);
    signal.addEventListener("abort", () => handlers.link.delete(handler));
  },
};

function tell(topic, isSo = true) {
  const added = () => document.getElementById("news").appendChild(Object.assign(document.createElement("p"), { id: topic, textContent: Speech.texts[topic], lang: Speech.now, hidden: true }));
  const line = document.getElementById(topic) ?? (isSo && added());
  if (!line || line.hidden === !isSo) return;
  line.hidden = !isSo;
  if (isSo && topic !== "newer") line.scrollIntoView();
}

function inTurn(task) {
  queue = queue.then(task).catch((error) => {
    hasFailed = true;
    if (close) fire("link");
    else tell(missing ? "unloaded" : "unfit");
    starting.hidden = true;
    console.error(error);
  });
}

// What is shown has been stored, so a reload never takes back what was seen to happen.
async function ask(name, ...values) {
  const { result, isKept } = await keeper.turn((files) => python.callOnFiles(files, `${HOST}:${name}`, ...values));
  const [{ changes, reply }, buffers] = [JSON.parse(result[0]), result[1]];
  tell("unkept", !isKept);
  Object.assign(state, changes);
  if ("css" in changes) gameStyle.textContent = changes.css;
  if (reply) fire("msg:custom", reply, buffers);
  if (changes.frame) fire("change:frame");
}

// Resolves to undefined if the archive cannot be had, and then the next call tries again.
function archiveOf(code) {
  if (!languages.has(code)) languages.set(code, part(`language-${code}.zip`).catch(() => void languages.delete(code)));
  return languages.get(code);
}

// Have Python speak a language, if its archive came.
async function adopt(code, archive) {
  if (archive === undefined) return false;
  if (!unpacked.has(code)) await python.unpack(archive);
  unpacked.add(code);
  spoken = code;
  keepLanguages();
  return true;
}

// The archive is awaited out of turn, so that a slow line holds up no move.
async function chooseLanguage(code) {
  wanted = code;
  if (!close) {
    Speech.show(code); // the front page needs no archive
    Speech.remember(code);
  }
  const archive = await archiveOf(code);
  inTurn(async () => {
    if (code !== wanted || !python) return;
    tell("unspoken", !(await adopt(code, archive)));
    Speech.show(spoken);
    Speech.remember(spoken);
    if (close) await ask("receive", JSON.stringify({ name: "speak", arg: spoken }), []);
  });
}

// The service keeps only the languages that have been used.
function keepLanguages() {
  service?.ready.then(({ active }) => active.postMessage([...unpacked].map((code) => `language-${code}.zip`)));
}

const isAtFront = () => SITE.hasFront && !/^\/\w/.test(link.address());

function showFront() {
  close?.();
  close = null;
  gameStyle.textContent = "";
  screen.replaceChildren();
  screen.before(front);
  Speech.show(Speech.now);
}

async function showPage() {
  if (close || isAtFront() || hasFailed) return;
  await ask("open", location.href, link.address(), spoken);
  if (isAtFront()) return;
  front.remove();
  starting.hidden = true;
  close = render({ model, link, el: screen });
  scrollTo(0, 0);
}

async function start() {
  if (!(window.WebAssembly && window.Worker && window.DecompressionStream)) throw new Error("The browser is too old.");
  const bar = starting.querySelector("progress");
  missing = [...RUNTIME, ...SITE.archives].reduce((sum, name) => sum + SITE.parts[name].size, 0);
  [bar.max, bar.value] = [1.25 * missing, 0]; // the rest is Python's own start
  const started = Python.start(SITE.archives, (bytes) => {
    missing -= bytes;
    bar.value += bytes;
  });
  const first = archiveOf(Speech.wishes[0]);
  const opened = (SITE.keeper ?? browserKeeper)(SITE.store).then((found) => {
    tell("unkept", !found.isOpen);
    return found;
  });
  [python, keeper] = await Promise.all([started, opened]);
  bar.value = 0.9 * bar.max;
  SITE.started?.(python);
  await python.call(`${HOST}:start`, SITE.entry);
  for (const code of Speech.wishes) if (await adopt(code, await (code === Speech.wishes[0] ? first : archiveOf(code)))) break;
  if (!wanted) Speech.show(spoken);
  tell("unspoken", spoken !== Speech.wishes[0]);
  await showPage();
  starting.hidden = true;
  // The pages work without it. Asked sooner, it would share the network with Python's own parts.
  service?.register(SITE.service).catch(() => {});
}

// A browser offers this only over HTTPS and on localhost. Some throw where storage is blocked.
function offlineService() {
  try {
    const { serviceWorker } = navigator;
    let wasKept = Boolean(serviceWorker.controller);
    // Listen from the start, as an update often ends before Python has started.
    serviceWorker.oncontrollerchange = () => {
      tell("newer", wasKept);
      wasKept = true;
      keepLanguages();
    };
    return serviceWorker;
  } catch {
    return null;
  }
}

function moved() {
  const asked = Speech.asked();
  if (isAtFront()) showFront();
  else if (!close) inTurn(showPage);
  if (asked) chooseLanguage(asked);
}

front.addEventListener("click", (event) => {
  const code = event.target.closest(".pp-languages a")?.dataset.arg;
  if (!code || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  chooseLanguage(code);
  front.querySelector(".pp-languages > summary").focus();
  closeLanguageMenus();
});
document.documentElement.dataset.prophecies = "site";
addEventListener("popstate", moved, { capture: true });
inTurn(start);
