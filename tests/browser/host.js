// Stands in for ipywidgets' manager: it runs a widget's own script, on a model that a socket feeds.

const socket = new WebSocket(`ws://${location.host}/socket${location.pathname}${location.search}`);
const [state, handlers] = [{}, {}];
const emit = (event, ...values) => [...(handlers[event] ?? [])].forEach((handler) => handler(...values));
const packed = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
const unpacked = async (text) => new DataView(await (await fetch(`data:;base64,${text}`)).arrayBuffer());

const model = {
  get: (name) => state[name],
  set: (name, value) => (state[name] = value),
  on: (event, handler) => (handlers[event] ??= new Set()).add(handler),
  off: (event, handler) => handlers[event]?.delete(handler),
  send: (content, _, buffers = []) => socket.send(JSON.stringify({ content, buffers: buffers.map(packed) })),
  widget_manager: {
    async get_model(id) {
      const other = await (await fetch(`/widget/${id}`)).json();
      return { get: (name) => other[name] };
    },
  },
};

async function start() {
  const script = await import(URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" })));
  await script.default.render({ model, el: document.body.appendChild(document.createElement("div")) });
}

socket.onmessage = async ({ data }) => {
  const message = JSON.parse(data);
  if (message.content) return emit("msg:custom", message.content, await Promise.all(message.buffers.map(unpacked)));
  const isFirst = !state._esm;
  Object.assign(state, message.state);
  if (message.hurries && state.frame.tick) state.frame.tick[0] = 1;
  if (isFirst) await start();
  else Object.keys(message.state).forEach((name) => emit(`change:${name}`));
};
