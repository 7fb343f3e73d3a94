// The entry for ipywidgets. `text` fetches a style sheet that all widgets share. `render` is prepended.

const JUPYTER_SCROLLS_MS = 3000; // a busy JupyterLab may scroll to the next cell so long after a cell has grown
const LANGUAGE_MS = 3000; // then a widget is shown in the language that it has
const styled = new Map();

async function useStyles(model, text) {
  const added = async (id) => document.head.append(Object.assign(document.createElement("style"), { textContent: await text(id) }));
  for (const id of model.get("_styles")) {
    if (!styled.has(id)) styled.set(id, added(id));
    try {
      await styled.get(id);
    } catch (error) {
      styled.delete(id); // so that the next widget tries again
      throw error;
    }
  }
}

// A host that does not show its kernel is taken to be up, until sending fails.
function linkTo(kernel) {
  let isGone = false;
  function state() {
    isGone ||= kernel?.isDisposed || ["dead", "restarting", "autorestarting"].includes(kernel?.status);
    if (isGone) return "gone";
    return ["connecting", "disconnected"].includes(kernel?.connectionStatus) ? "down" : "up";
  }
  function watch(handler, signal) {
    let known = state();
    const changed = () => known !== state() && handler((known = state()));
    for (const news of [kernel?.statusChanged, kernel?.connectionStatusChanged]) {
      news?.connect(changed);
      signal.addEventListener("abort", () => news?.disconnect(changed));
    }
  }
  return { state, watch };
}

// After Shift+Enter, JupyterLab leaves a question's words above the window or its cards below it.
function keepInView(el) {
  const watch = setInterval(() => {
    const output = el.closest(".jp-Cell:has(+ .jp-mod-active) .jp-OutputArea");
    const room = output?.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
    if (!room) return;
    const { top, bottom } = output.getBoundingClientRect();
    if (top < room.bottom && bottom > room.top) output.scrollIntoView({ block: top < room.top ? "start" : "nearest" });
  }, 250);
  const ended = new AbortController();
  ended.signal.onabort = () => clearInterval(watch);
  setTimeout(() => ended.abort(), JUPYTER_SCROLLS_MS);
  for (const usersOwn of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(usersOwn, () => ended.abort(), { capture: true, signal: ended.signal });
  }
}

// Stock Voilà tells a kernel nothing of its viewer, and a widget may be made after a change of language.
async function inViewersLanguage(model, link) {
  if (!document.body.dataset.voila || link.state() !== "up") return;
  const wishes = [...chosenLanguages(), ...(model.get("_has_language") ? [] : navigator.languages)];
  if (!wishes.length || wishes[0].split("-")[0] === model.get("frame").wished) return;
  model.send({ name: "speak", arg: wishes.join() });
  await new Promise((done) => {
    model.on("change:frame", done);
    setTimeout(done, LANGUAGE_MS);
  });
}

export default {
  async render(view, text) {
    const link = linkTo(view.model.widget_manager.kernel);
    await inViewersLanguage(view.model, link);
    await useStyles(view.model, text);
    view.model.on("change:_styles", () => useStyles(view.model, text));
    view.el.classList.add("pp-widget");
    keepInView(view.el);
    return render({ model: view.model, el: view.el, link });
  },
};
