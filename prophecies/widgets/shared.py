"""Scripts and styles, sent to the browser once however many widgets use them.

anywidget sends each widget's script with that widget. So each text lies in a widget of its own that
is never shown, and the others carry only a few lines that fetch it. A browser may learn of that
widget late, so they try again for a while, and keep no failure.
"""

from ipywidgets import Label

from prophecies.drawing.theme import web_files

_LOADER = """export default { async render(view) {
  const text = async (id, tries = 20) => {
    try { return (await view.model.widget_manager.get_model(id)).get("value"); }
    catch (error) { if (!tries) throw error; }
    await new Promise((done) => setTimeout(done, 500));
    return text(id, tries - 1);
  };
  const type = "text/javascript";
  const load = async (id) => import(URL.createObjectURL(new Blob([await text(id)], { type })));
  const [scripts, id] = [(globalThis.propheciesScripts ??= {}), "%s"];
  const script = await (scripts[id] ??= load(id).catch((e) => { delete scripts[id]; throw e; }));
  await script.revive(view.model);
  return script.default.render(view, text);
} };"""


_holders: dict[str, Label] = {}  # for the kernel, as ipywidgets' own list of widgets is


def shared(text: str) -> str:
    """Return the id under which the browser finds a text."""
    if text not in _holders or _holders[text].comm is None:  # `Widget.close_all` closes these too
        _holders[text] = Label(text)
    return str(_holders[text].model_id)


def loader(script: str) -> str:
    """Return a short anywidget script that runs a long one."""
    return _LOADER % shared(f"{script}\n{web_files('revive.js')}")
