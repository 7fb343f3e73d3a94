// anywidget gives a widget 2 seconds to start. If a busy browser misses that, the widget is drawn,
// but drops every later message, and so looks frozen. This hands them to ipywidgets' own handler.

export async function revive(proxy) {
  let model; // anywidget shows it only to a change handler, and this changes for the first view alone
  proxy.on("change:_seen", (changed) => (model = changed));
  proxy.set("_seen", true);
  try {
    await model?._handle_comm_msg({ content: { data: {} } });
  } catch {
    const plain = Object.getPrototypeOf(model.constructor.prototype);
    model.comm?.on_msg(plain._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" }, {});
  }
}
