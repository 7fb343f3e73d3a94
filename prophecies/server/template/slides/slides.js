// Puts a notebook's pieces on their slides, shows one at a time, and makes it fill the screen.

const byId = (name) => document.getElementById(`slide-${name}`);
const made = (tag, className) => Object.assign(document.createElement(tag), { className });

function newSlide() {
  const [el, title, words, figures] = [made("section", "slide"), ...["title", "words", "figures"].map((name) => made("div", `slide-${name}`))];
  for (const room of [words, figures]) room.append(made("div", "slide-content"));
  el.append(title, words, figures);
  el.tabIndex = -1;
  return { el, title, words: words.firstChild, figures: figures.firstChild };
}

function gathered() {
  const drafts = new Map();
  for (const piece of document.querySelectorAll("[data-slide]")) {
    if (!piece.childElementCount) continue; // a hidden cell
    piece.querySelector("[cell-index] > script")?.remove(); // it has told of the progress
    if (!drafts.has(piece.dataset.slide)) drafts.set(piece.dataset.slide, newSlide());
    const slide = drafts.get(piece.dataset.slide);
    slide[piece.dataset.place].append(piece);
    // A picture that has a paragraph to itself is a figure, and grows as one.
    for (const image of slide.words.querySelectorAll(".jp-RenderedMarkdown > img, .jp-RenderedMarkdown > p > img:only-child")) {
      const paragraph = image.closest("p") ?? image;
      if (!paragraph.textContent.trim()) slide.figures.append(paragraph);
    }
  }
  const all = [...drafts.values()];
  all.forEach((slide, n) => {
    if (n && !slide.title.firstChild) slide.title.innerHTML = all[n - 1].title.innerHTML; // the step goes on
    if (!slide.words.textContent.trim() && !slide.words.querySelector("img, script")) slide.words.parentElement.remove();
    if (!slide.figures.firstChild) slide.figures.parentElement.remove();
  });
  const heading = all[0]?.title.cloneNode(true);
  heading?.querySelectorAll(".anchor-link, script").forEach((el) => el.remove());
  byId("deck").textContent = heading?.textContent.trim() || document.title;
  return all.map(({ el }) => el).filter((el) => el.childElementCount > 1); // as in class, a heading alone is no step
}

const slides = gathered();
const isPhone = matchMedia("(max-width: 700px), (max-height: 420px)"); // its slides scroll instead
const unit = () => Math.min(innerWidth / 1280, innerHeight / 720);
let shown, isTouched;

// Zoom what is in a room as far as it fits, and return how far that is.
function fill(room, most) {
  const content = room.firstChild;
  const fitsAt = (zoom) => {
    content.style.zoom = zoom;
    content.style.setProperty("--share", `${(room.clientHeight - 2) / zoom / content.childElementCount - 8}px`); // for a large picture
    // Browsers disagree on the box of what is zoomed, so the height is measured on its room.
    return room.scrollHeight <= room.clientHeight && content.scrollWidth <= content.clientWidth + 1 && !isClipped(content);
  };
  // Below this a room scrolls, as nobody could read it. A whole Play or Replay page is made to scroll.
  const least = content.querySelector(".pp:not(.part)") ? unit() : 0.7 * Math.max(unit(), 1);
  let [low, high] = [Math.min(most, least), most];
  if (fitsAt(high)) return high;
  for (let tries = 0; tries < 6; tries++) {
    const middle = (low + high) / 2;
    [low, high] = fitsAt(middle) ? [middle, high] : [low, middle];
  }
  fitsAt(low);
  return low;
}

// These scroll by themselves, and so never overflow their room. A narrow board would cut names short.
function isClipped(content) {
  const scrolls = [...content.querySelectorAll(".pp-formula, .pp.part, .jupyter-widgets, pre")].some((el) => el.scrollWidth > el.clientWidth + 2);
  return scrolls || (content.querySelector("[data-board] *") && content.clientWidth < 770);
}

// The words go beside the figures, with the title over both or only over them, or else above the figures.
const LAYOUTS = { beside: 1.1, tall: 1, above: 1 };

// Try each layout, and keep the one that lets words and figures be largest.
function fit() {
  const slide = slides[shown];
  const [words, figures] = [".slide-words", ".slide-figures"].map((name) => slide.querySelector(name));
  function sizeIn(layout) {
    slide.dataset.layout = layout;
    if (words) words.firstChild.style.zoom = unit(); // their height decides what is left above the figures
    const ofWords = words ? fill(words, (figures ? 1 : 1.35) * unit()) : 1;
    const isPicture = figures?.querySelector("img, .vega-embed, .pp-chart, [data-board] *"); // or it is mostly text
    return ofWords * (figures ? fill(figures, (isPicture ? 3 : 1.6) * unit()) : 1);
  }
  if (isPhone.matches) {
    slide.dataset.layout = "phone";
    if (words) words.firstChild.style.zoom = 0.7;
    if (figures) figures.firstChild.style.zoom = 1;
  } else if (isTouched) {
    // Nothing jumps under the hand: from the first click on, figures only shrink, and only if they must.
    if (figures) fill(figures, Number(figures.firstChild.style.zoom));
  } else if (!words || !figures) sizeIn("alone");
  else {
    const sizes = Object.entries(LAYOUTS).map(([layout, liking]) => [liking * sizeIn(layout), layout]);
    sizeIn(sizes.sort(([one], [other]) => other - one)[0][1]);
  }
}

// Widgets, charts and pictures arrive late, and a verdict makes its question taller.
const grown = new ResizeObserver(() => requestAnimationFrame(fit));

function show(number) {
  const wanted = Math.min(Math.max(number, 0), slides.length - 1);
  history.replaceState(null, "", `#${wanted + 1}`); // so that a reload keeps the slide
  if (wanted === shown) return;
  [shown, isTouched] = [wanted, false];
  slides.forEach((slide, n) => (slide.inert = n !== shown));
  byId("count").textContent = `${shown + 1} / ${slides.length}`;
  [byId("back").ariaDisabled, byId("next").ariaDisabled] = [shown === 0, shown === slides.length - 1];
  Object.assign(byId("bar").firstElementChild, { max: slides.length, value: shown + 1 });
  fit();
  grown.disconnect();
  slides[shown].querySelectorAll(".slide-content, .vega-embed").forEach((el) => grown.observe(el));
  if (!byId("bar").contains(document.activeElement)) slides[shown].focus({ preventScroll: true });
}

const WAYS = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };
const CONTROLS = "input, textarea, select, button, summary, audio, video, [contenteditable], [role=slider], [role=tab], [role=button]";

// A clicker's keys always turn the slide. Space and the arrows belong to a control that has the focus.
function isTaken({ key, target }) {
  if (key.startsWith("Page")) return false;
  if (byId("bar").contains(target)) return key === " ";
  return target.closest(CONTROLS) || target.closest(".pp")?.querySelector(`[data-key="${key}"]`);
}

function turn(event) {
  const way = WAYS[event.key];
  if (!way || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.isComposing || event.keyCode === 229 || isTaken(event)) return void (isTouched = true);
  event.preventDefault();
  event.stopPropagation();
  show(shown + way);
}

// Vega takes the pointer's place from its picture's box, and knows nothing of zoom.
function aim({ target, clientX, clientY }) {
  const marks = target.closest?.(".vega-embed .marks");
  if (!marks) return;
  const box = Element.prototype.getBoundingClientRect.call(marks);
  const zoom = box.width / parseFloat(marks.style.width || marks.getAttribute("width"));
  marks.getBoundingClientRect = () => new DOMRect(clientX - (clientX - box.x) / zoom, clientY - (clientY - box.y) / zoom, box.width, box.height);
}

const inAddress = () => show((parseInt(location.hash.slice(1)) || shown + 1 || 1) - 1);

if (!slides.length) {
  slides.push(made("section", "slide"));
  slides[0].dataset.said = "no slides";
}
document.getElementById("slides").append(...slides);
for (const [name, way] of [["back", -1], ["next", 1]]) byId(name).onclick = () => show(shown + way);
byId("full").hidden = !document.fullscreenEnabled;
byId("full").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
byId("bar").onmousedown = (event) => event.preventDefault(); // or Space would press that button again
addEventListener("keydown", turn, { capture: true });
addEventListener("pointerdown", () => (isTouched = true), { capture: true });
for (const type of ["pointerdown", "pointermove", "wheel"]) addEventListener(type, aim, { capture: true });
addEventListener("resize", () => fit((isTouched = false)));
addEventListener("hashchange", inAddress);
inAddress();
