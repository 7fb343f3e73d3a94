// The entry for ipywidgets. `text` fetches a style sheet that all widgets share. `render` is prepended.

const styled = new Map();

function useStyles(model, text) {
  const added = async (id) => document.head.append(Object.assign(document.createElement("style"), { textContent: await text(id) }));
  let all = Promise.resolve();
  for (const id of model.get("_styles")) all = all.then(() => styled.get(id) ?? styled.set(id, added(id)).get(id));
  return all;
}

export default {
  async render(view, text) {
    await useStyles(view.model, text);
    view.model.on("change:_styles", () => useStyles(view.model, text));
    view.el.classList.add("pp-widget");
    return render(view);
  },
};
