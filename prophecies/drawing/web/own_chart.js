// A user's own Altair chart. Vega's runtime is prepended.

export default {
  async render({ model, el }) {
    try {
      const chart = await window.vegaEmbed(el, structuredClone(model.get("spec")), model.get("embed_options") ?? {});
      return chart.finalize;
    } catch (error) {
      el.textContent = `The chart could not be drawn: ${error.message}`;
    }
  },
};
