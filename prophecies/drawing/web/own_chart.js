// A user's own Altair chart. Vega's runtime is prepended, and Altair's script follows and calls this.

// Drawn in the colour of the page's text, a chart suits a light or a dark theme, and follows a change.
const [INK, FAINT] = ["currentColor", 0.2];
const ON_THE_PAGE = {
  background: "transparent",
  title: { color: INK, subtitleColor: INK },
  style: { "guide-label": { fill: INK }, "guide-title": { fill: INK }, "group-title": { fill: INK } },
  axis: { gridColor: INK, gridOpacity: FAINT },
  view: { stroke: INK, strokeOpacity: FAINT },
  text: { color: INK },
  rule: { color: INK },
};

// vega-embed's box is only as wide as its chart, which with width="container" has no width at all.
// This is no inline style, because a widget's `layout` wipes those whenever it arrives.
const FLUID = `.vega-embed.pp-fluid { display: block; contain: inline-size; min-width: 260px; }
.vega-embed.pp-fluid:not([style*="width"]) { flex-grow: 1; }`;
document.head.append(Object.assign(document.createElement("style"), { textContent: FLUID }));

async function vegaEmbed(el, spec, options = {}) {
  const hasLook = options.theme || [spec, spec.config, options.config].some((each) => each?.background);
  const config = { ...(hasLook ? {} : ON_THE_PAGE), ...options.config };
  const isFluid = spec.width === "container";
  el.classList.toggle("pp-fluid", isFluid);
  const chart = await window.vegaEmbed(el, spec, { ...options, config });
  const { view } = chart;
  // Vega follows only the window's size, and a cell may be drawn before it is on the page.
  const resized = new ResizeObserver(([{ contentRect }]) => contentRect.width && view.width(contentRect.width).runAsync());
  if (isFluid) resized.observe(view.container());
  return { view, finalize: () => [resized.disconnect(), chart.finalize()] };
}
