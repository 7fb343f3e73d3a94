// Draws Altair's specs with Vega. A chart is built once, and after that only gets new rows.

const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]/g;

// Names go in one row if they fit, and else in two columns, where long ones have more room.
function legendFor(names, width) {
  const room = width - 72; // the legend starts where the axis ends, and one of percentages is the widest
  const fits = names.join("").replace(WIDE, "ww").length * 7.5 + names.length * 22 <= room;
  return fits ? { labelLimit: 0 } : { columns: 2, labelLimit: Math.floor(room / 2) - 22 };
}

// A label may join a name to a number, which a right-to-left name would take to its other side.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const isolated = (_, value) => (typeof value === "string" && RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value);

// A spec has «gaps» that hold English. A chart's box brings the viewer's words and number signs.
function worded(template, el) {
  const { words, locale } = JSON.parse(el.dataset.words ?? "{}");
  const spec = JSON.parse(JSON.stringify(template).replace(/«(.*?)»/g, (_, english) => words?.[english] ?? english));
  return { ...spec, config: { ...spec.config, locale } };
}

class Charts {
  constructor(root, jump) {
    Object.assign(this, { root, jump, wanted: {}, shown: new Map(), specs: null, busy: false });
    this.resized = new ResizeObserver(() => this.later());
    this.resized.observe(root);
    root.addEventListener("toggle", () => this.later(), { capture: true });
  }

  ready(specs, theme) {
    Object.assign(this, { specs, theme });
    this.later();
  }

  show(wanted) {
    this.wanted = wanted;
    this.later();
  }

  // The board is painted first, and quick steps are not held up by charts in between.
  later() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.busy ? this.later() : this.draw()), 70);
  }

  async draw() {
    this.busy = true;
    for (const [el, chart] of this.shown) {
      if (!el.isConnected || chart.template !== this.template(el)) this.drop(el);
    }
    for (const el of this.root.querySelectorAll("[data-chart]")) {
      try {
        await this.drawOne(el);
      } catch (error) {
        this.drop(el);
        el.textContent = `${worded({ said: "«The chart could not be drawn.»" }, el).said} ${error.message}`;
      }
    }
    this.busy = false;
  }

  // A slot can pass to another chart, or to another game's, whose specs may not have come yet.
  template(el) {
    return this.specs?.[this.wanted[el.dataset.chart]?.spec];
  }

  drop(el) {
    this.shown.get(el)?.view.finalize();
    this.shown.delete(el);
    el.replaceChildren();
  }

  async drawOne(el) {
    const [wanted, template] = [this.wanted[el.dataset.chart], this.template(el)];
    const onPaper = Number(el.dataset.paper); // hidden until printed, so it cannot be measured
    const width = onPaper || el.clientWidth;
    if (!template || !width) return;
    const rows = JSON.stringify(wanted.data, isolated);
    const chart = this.shown.get(el);
    // Drawn at a laptop's size and scaled as a picture, so that it grows on a projector.
    const scale = onPaper ? 1 : Math.max(1, parseFloat(getComputedStyle(el).fontSize) / 15.5);
    const names = [...new Set([...rows.matchAll(/"player":"(.*?)"[,}]/g)].map(([, name]) => name))].sort();
    const legend = legendFor(names, width / scale);
    const layout = JSON.stringify([width, legend.columns, names, el.dataset.words]); // Vega makes no room for a changed name
    if (chart?.template === template && chart.layout === layout) {
      if (chart.rows === rows) return;
      chart.rows = rows;
      for (const [name, values] of Object.entries(JSON.parse(rows))) chart.view.data(name, values);
      await chart.view.resize().runAsync();
      return;
    }
    this.drop(el);
    const said = worded(template, el);
    const spec = {
      ...said,
      datasets: JSON.parse(rows),
      width: Math.floor(width / scale) - 10,
      autosize: { type: "fit-x", contains: "padding" },
      padding: 2,
      config: { ...said.config, legend: { ...said.config.legend, ...legend } },
    };
    const options = { actions: false, renderer: "svg", config: onPaper ? {} : this.theme, tooltip: { theme: "dark" } };
    const box = document.createElement("div");
    box.style.zoom = scale;
    box.setAttribute("aria-hidden", "true"); // Vega describes its parts in English, and `el` has a label
    el.replaceChildren(box);
    const { view } = await window.vegaEmbed(box, spec, options);
    this.shown.set(el, { view, template, layout, rows });
    if (!("jump" in el.dataset)) return;
    view.addEventListener("click", (_, item) => {
      if (item?.datum?.jump !== undefined) this.jump(item.datum.jump);
    });
  }

  close() {
    clearTimeout(this.timer);
    this.resized.disconnect();
    for (const chart of this.shown.values()) chart.view.finalize();
  }
}
