// Stands in for the widget's model, over a websocket that mends itself. `render` is prepended.

const DISMISSED = 4000;
const REFUSED = 4001;
const PIECE = 250_000; // bytes of an upload. Each piece is answered, so a slow line does not look dead.
const PING_MS = 4000;
const PATIENCE = { least: 1, most: 8 }; // in pings that go unanswered

const state = {};
const handlers = { "change:frame": [], "msg:custom": [], link: [] };
const banner = Object.assign(document.createElement("div"), { className: "pp-offline", role: "alert", hidden: true });
const style = document.createElement("style");
document.body.prepend(style, banner);
let socket, started, search, download, chartsRequest, pinged;
let [unanswered, patience] = [0, PATIENCE.least];

const model = {
  get: (name) => state[name],
  on: (event, handler) => handlers[event].push(handler),
  send(message, _, [bytes] = []) {
    if (message.name === "charts") {
      chartsRequest = { module: state.frame.chart_module, to: message.from };
      fetchCharts();
    } else if (link.state() === "up") {
      socket.send(JSON.stringify(message));
      for (let at = 0; at < bytes?.byteLength; at += PIECE) socket.send(bytes.slice(at, at + PIECE));
    }
  },
};

// Tells the page whether an action can reach the server, so that no card looks played in vain.
const link = {
  state: () => (socket?.readyState === WebSocket.OPEN ? "up" : "down"),
  watch: (handler) => handlers.link.push(handler),
};

function say(text) {
  [banner.textContent, banner.hidden] = [text, !text];
  if (text) handlers.link.forEach((handler) => handler());
}

// Over HTTP, the charts' runtime is cached and holds up no move.
async function fetchCharts() {
  if (!chartsRequest || download) return;
  const [asked, { signal }] = [chartsRequest, (download = new AbortController())];
  try {
    const reply = await new Blob(await read(`charts/${asked.module}.json`, signal)).text().then(JSON.parse);
    const runtime = reply.error || window.vegaEmbed ? [] : await read(reply.runtime, signal);
    if (chartsRequest.module === asked.module) chartsRequest = null;
    handlers["msg:custom"].forEach((handler) => handler({ ...reply, ...asked, name: "charts" }, runtime));
  } catch {
    // The next check tries again.
  }
  download = null;
}

async function read(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(response.statusText);
  const [reader, parts] = [response.body.getReader(), []];
  for (let part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    unanswered = 0; // on a slow network, the socket's answers wait behind these
  }
  return parts;
}

function lost() {
  if (socket) [socket.onclose, socket.onmessage] = [null, null];
  socket?.close();
  socket = null;
  download?.abort();
  say(said("offline"));
  search ??= setTimeout(look, 500 + 1000 * Math.random()); // not all phones at the same instant
}

// After failed handshakes Firefox delays a websocket by up to a minute, but never a fetch.
// Fetches overlap, so that one that is lost on the way does not delay the return.
async function look() {
  search = setTimeout(look, 1500 + 1000 * Math.random());
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 10000);
  const answer = await fetch("alive", { cache: "no-store", signal: stop.signal }).catch(() => null);
  if (answer?.status !== 204 || !search) return;
  clearTimeout(search);
  search = null;
  connect();
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket${location.search}`);
  unanswered = -1; // the handshake and the first frame take longer than a ping
  socket.onmessage = ({ data }) => {
    const changes = JSON.parse(data);
    if (!changes.frame && Date.now() - pinged < PING_MS / 4 && unanswered === 1) patience = PATIENCE.least;
    unanswered = 0;
    say("");
    Object.assign(state, changes);
    if (changes.download) Object.assign(document.createElement("a"), changes.download).click();
    if (changes.game_css) style.textContent = changes.game_css;
    if (changes.frame && started) handlers["change:frame"].forEach((handler) => handler());
    else if (changes.frame) started = render({ model, link, el: document.getElementById("screen") });
  };
  socket.onclose = ({ code, reason }) => {
    if (code === REFUSED) return location.reload();
    if (code !== DISMISSED) return lost();
    socket = null;
    say(said(reason));
  };
}

// A phone that has slept may hold a socket that is dead but looks open. Or the network is only
// slow, so the next socket is given longer, until an answer comes quickly.
function check() {
  if (!socket) return;
  if (unanswered > patience) {
    patience = Math.min(2 * patience, PATIENCE.most);
    return lost();
  }
  [unanswered, pinged] = [unanswered + 1, Date.now()];
  model.send({ name: "ping" });
  fetchCharts();
}

document.documentElement.dataset.prophecies = "socket";
dropLanguageFromAddress();
setInterval(check, PING_MS);
addEventListener("offline", lost);
if (!window.isLeaving) connect();
