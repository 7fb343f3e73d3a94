// Stands in for the widget's model, over a websocket that mends itself. `render` is prepended.

const DISMISSED = 4000;
const REFUSED = 4001;
const PING_MS = 4000;

const state = {};
const handlers = { "change:frame": [], "msg:custom": [], link: [] };
const banner = Object.assign(document.createElement("div"), { className: "pp-offline", role: "alert", hidden: true });
const style = document.createElement("style");
document.body.append(style, banner);
let socket, heard, retry, started, chartsRequest;

const model = {
  get: (name) => state[name],
  on: (event, handler) => handlers[event].push(handler),
  send(message) {
    if (message.name === "charts") chartsRequest = message;
    if (link.state() === "up") socket.send(JSON.stringify(message));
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

function lost() {
  if (socket) [socket.onclose, socket.onmessage] = [null, null];
  socket?.close();
  socket = null;
  say("Connection lost. Your game is safe, and this page will reconnect by itself.");
  clearTimeout(retry);
  retry = setTimeout(connect, 500 + 1000 * Math.random()); // not all phones at the same instant
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  heard = true;
  socket.onopen = () => chartsRequest && model.send(chartsRequest); // it may have gone unanswered
  socket.onmessage = ({ data }) => {
    const { custom, buffers, ...changes } = JSON.parse(data);
    heard = true;
    say("");
    Object.assign(state, changes);
    if (changes.game_css) style.textContent = changes.game_css;
    if (custom) {
      chartsRequest = null;
      handlers["msg:custom"].forEach((handler) => handler(custom, buffers));
    } else if (changes.frame && started) handlers["change:frame"].forEach((handler) => handler());
    else if (changes.frame) started = render({ model, link, el: document.getElementById("screen") });
  };
  socket.onclose = ({ code, reason }) => {
    if (code === REFUSED) return location.reload();
    if (code !== DISMISSED) return lost();
    socket = null;
    say(`${reason} Reload to go on here.`);
  };
}

// A phone that has slept may hold a socket that is dead but looks open.
function check() {
  if (!socket) return;
  if (!heard) return lost();
  heard = false;
  model.send({ name: "ping" });
}

document.documentElement.dataset.prophecies = "socket";
setInterval(check, PING_MS);
addEventListener("offline", lost);
connect();
