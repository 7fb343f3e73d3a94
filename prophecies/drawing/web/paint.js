// Shows new HTML by changing only what differs, so that focus, typing and charts survive.

// The field in which an input method is composing. To move it, or to set its value, would end that.
let composing = null;
addEventListener("compositionstart", ({ target }) => (composing = target), { capture: true });
for (const type of ["compositionend", "focusout"]) addEventListener(type, () => (composing = null), { capture: true });

// When something comes or goes before that field, its neighbours give way.
function makeRoom(old, fresh) {
  const twin = [...fresh.querySelectorAll("input, textarea")].find(({ dataset }) =>
    dataset.field === composing.dataset.field && dataset.change === composing.dataset.change);
  if (!twin) return;
  const placeOf = (field, parent) => [...parent.childNodes].findIndex((child) => child.contains(field));
  const [from, to] = [placeOf(composing, old), placeOf(twin, fresh)];
  const holder = old.childNodes[from];
  for (let at = from; at < to; at++) holder.before("");
  for (let at = from; at > to; at--) holder.previousSibling.remove();
}

function morph(old, fresh) {
  if (composing && old.contains(composing)) makeRoom(old, fresh);
  const olds = [...old.childNodes];
  const news = [...fresh.childNodes];
  news.forEach((node, index) => {
    const was = olds[index];
    if (!was) old.append(node);
    else if (was.nodeName !== node.nodeName || was.dataset?.id !== node.dataset?.id) was.replaceWith(node);
    else if (!was.isEqualNode(node)) update(was, node);
  });
  olds.slice(news.length).forEach((node) => node.remove());
}

function update(was, node) {
  if (was.nodeType !== Node.ELEMENT_NODE) {
    was.nodeValue = node.nodeValue;
    return;
  }
  if (was.nodeName === "DETAILS") node.open = was.open; // the viewer's to say
  const newValue = was.getAttribute("value") !== node.getAttribute("value");
  const selected = node.nodeName === "SELECT" && node.value;
  for (const name of was.getAttributeNames()) if (!node.hasAttribute(name)) was.removeAttribute(name);
  for (const { name, value } of node.attributes) if (was.getAttribute(name) !== value) was.setAttribute(name, value);
  if (node.dataset.chart) return; // Vega owns what is within
  // A field that reports its keys can be ahead of the frame, as after a lost connection.
  const isInHand = was === composing || was.matches(":active, [type=text][data-change]:focus");
  if (newValue && was.nodeName === "INPUT" && !isInHand) was.value = node.getAttribute("value") ?? "";
  morph(was, node);
  if (selected) was.value = selected;
}

// Where each named piece lies, measured from the board so that a shift of the page is no move.
function pieces(root) {
  const board = root.querySelector("[data-board]");
  if (!board) return [];
  const origin = board.getBoundingClientRect();
  return [...board.querySelectorAll("[data-fly]")].map((el) => {
    const box = el.getBoundingClientRect();
    return { el, name: el.dataset.fly, x: box.x + box.width / 2 - origin.x, y: box.bottom - origin.y };
  });
}

const still = matchMedia("(prefers-reduced-motion: reduce)");
const flights = [];

// Apart, since the compositor takes no animation that has a z-index, and each frame would be painted.
function glide(el, dx, dy) {
  const timing = { duration: 480, easing: "cubic-bezier(.3, .1, .2, 1)" };
  const zoom = el.currentCSSZoom ?? 1; // a slide enlarges its board
  flights.push(el.animate({ translate: [`${dx / zoom}px ${dy / zoom}px`, "0 0"] }, timing), el.animate({ zIndex: [5, 5] }, timing));
}

function fly(root, before) {
  const was = new Map(before.map((piece) => [piece.name, piece]));
  const moved = new Map();
  for (const { el, name, x, y } of pieces(root)) {
    const from = was.get(name) ?? was.get(el.dataset.from);
    if (!from || Math.hypot(from.x - x, from.y - y) < 14) continue;
    moved.set(el, [from.x - x, from.y - y]);
  }
  for (const [el, [dx, dy]] of moved) {
    const [px, py] = moved.get(el.parentElement) ?? [0, 0]; // a cube on a card that flies too
    glide(el, dx - px, dy - py);
  }
}

// On a phone a verdict grows upwards. Scroll, so that it covers no control that was in view.
function keepClear(root, bar, oldEdge) {
  const edge = bar.getBoundingClientRect().top;
  if (edge >= oldEdge || getComputedStyle(bar).position !== "sticky") return;
  const boxes = [...root.querySelectorAll("[data-board] [data-act]")].map((el) => el.getBoundingClientRect());
  const lowest = Math.max(edge, ...boxes.filter(({ top }) => top < oldEdge).map(({ bottom }) => bottom));
  scrollBy(0, Math.min(lowest, oldEdge) - edge);
}

// A control whose effect shows elsewhere names that place in `data-shows`. The answer brings it into view.
function expectElsewhere(el) {
  const shows = el.closest("[data-shows]")?.dataset.shows;
  if (shows) el.closest(".pp-page").dataset.sought = shows;
}

function paint(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const before = still.matches ? [] : pieces(root); // a piece in flight goes on from where it is
  flights.splice(0).forEach((flight) => flight.cancel());
  const bar = root.querySelector(".pp-verdict");
  const edge = bar?.getBoundingClientRect().top;
  morph(root, template.content);
  if (bar?.isConnected) keepClear(root, bar, edge);
  if (root.dataset.sought) root.querySelector(root.dataset.sought)?.scrollIntoView({ block: "nearest" });
  delete root.dataset.sought;
  if (before.length) fly(root, before);
}

// A wall is read from afar and never scrolled. So a board shrinks until all of it shows, and the words
// grow as far as the screen holds them. Until it shows something new neither grows, or they would jump.
function fitWall(root, isNew) {
  const wall = root.querySelector("[data-fit]");
  if (!wall) return;
  const start = (name, most) => (!isNew && Number(root.style.getPropertyValue(name))) || most;
  const set = (name, zoom) => root.style.setProperty(name, zoom.toFixed(2));
  function shrink(name, zoom, least, spills) {
    for (set(name, zoom); zoom > least && spills(); ) set(name, (zoom = Math.max(least, zoom - 0.04)));
  }
  const [words, board] = [start("--fit", Number(wall.dataset.fit)), wall.querySelector("[data-board]")];
  set("--fit", 1);
  const isTooLow = () => board?.getBoundingClientRect().bottom + scrollY > 0.98 * innerHeight;
  shrink("--board", start("--board", 1), innerHeight < 900 ? 1 : 0.7, isTooLow); // few pixels make small type unreadable
  const room = Math.max(innerHeight, root.offsetHeight);
  const isTooWide = (el) => el.scrollWidth > el.clientWidth + 1;
  const wide = [...wall.querySelectorAll(".pp-answers, .pp-invite, .pp-prose > *")];
  shrink("--fit", words, 1, () => root.offsetHeight > room || wide.some(isTooWide));
}

// A piece that the page has marked with where it goes sets off at once, without waiting for the
// answer. The next frame confirms that, or puts it back. Return whether one did.
function setOff(root, el) {
  const target = el.dataset.goes && root.querySelector(`[data-fly="${el.dataset.goes}"]`);
  if (!target) return false;
  const [from, to] = [el.getBoundingClientRect(), target.getBoundingClientRect()];
  const copy = Object.assign(document.createElement("span"), { className: el.dataset.becomes, innerHTML: el.innerHTML });
  copy.dataset.fly = el.dataset.fly;
  delete el.dataset.fly;
  el.style.opacity = 0; // it stays, to keep the keyboard's focus
  target.replaceChildren(copy);
  if (!still.matches) glide(copy, from.x - to.x, from.y - to.y);
  return true;
}
