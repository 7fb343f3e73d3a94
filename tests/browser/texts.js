// Lists all that is on show, folded away or said aloud, but for code and what is marked as another language.
(code) => {
  const ALOUD = ["aria-label", "aria-valuetext", "aria-roledescription", "title", "placeholder", "alt"];
  const isOurs = (el) => !el.closest("style, script, noscript, textarea, code, [translate=no]")
    && [code, undefined].includes(el.closest(".pp [lang]")?.getAttribute("lang"));
  const within = (el) => [...el.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
  const styled = (style) => [...style.textContent.matchAll(/[^-]content: *"(.*?)"/g)].map(([, text]) => text.replace(/\\\w+/g, ""));
  const aloud = (el) => (el.closest("[aria-hidden=true]") ? [] : ALOUD.map((name) => el.getAttribute(name) ?? ""));
  const texts = [...document.querySelectorAll("body *, title")].filter(isOurs)
    .flatMap((el) => [...within(el), ...aloud(el)]);
  return [...new Set([...texts, ...[...document.querySelectorAll("style")].flatMap(styled)])];
}
