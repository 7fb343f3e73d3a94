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

async function vegaEmbed(el, spec, options = {}) {
  const hasLook = options.theme || [spec, spec.config, options.config].some((each) => each?.background);
  const config = { ...(hasLook ? {} : ON_THE_PAGE), ...options.config };
  const isFluid = spec.width === "container";
  // vega-embed's box is only as wide as its chart, which would then have no width at all.
  if (isFluid) Object.assign(el.style, { display: "block", contain: "inline-size", minWidth: "260px", flexGrow: el.style.width ? 0 : 1 });
  const chart = await window.vegaEmbed(el, spec, { ...options, config });
  const { view } = chart;
  // Vega follows only the window's size, and a cell may be drawn before it is on the page.
  const resized = new ResizeObserver(([{ contentRect }]) => contentRect.width && view.width(contentRect.width).runAsync());
  if (isFluid) resized.observe(view.container());
  return { view, finalize: () => [resized.disconnect(), chart.finalize()] };
}
