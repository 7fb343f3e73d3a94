// Measures a page as it is drawn, and returns a sentence for each law of layout that it breaks.
// `task` selects what must be in view without scrolling, and `scope` is the part to measure.
(task, scope) => {
  const LEAST_TYPE = 11;
  const LEAST_CUT = 2.5; // a name that is cut short keeps this many em
  const LEAST_CONTROL = 1.5; // em, each way
  const WORD = /(?<![\p{L}\p{N}])[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2,15}(?![\p{L}\p{N}])/gu; // a longer one may be broken
  const [MOST_GAP, MOST_REVIEW] = [5, 50]; // em
  const SLACK = 1.5; // pixels, for rounding and for the edges of letters

  const faults = new Set();
  const remembered = (work, known = new Map()) => (key) => known.get(key) ?? known.set(key, work(key)).get(key);
  // Reading a computed style is slow, and each is read for all that lies within its element.
  const style = remembered((el) => {
    const computed = getComputedStyle(el);
    return new Proxy({}, { get: (known, name) => (known[name] ??= computed[name]) });
  });
  const boxOf = remembered((el) => el.getBoundingClientRect().toJSON());
  const lineage = remembered((el) => (el.matches(".pp") ? [el] : [el, ...lineage(el.parentElement)]));
  const rect = (x, y, width, height) => ({ x, y, width, height, left: x, top: y, right: x + width, bottom: y + height });
  const shared = (a, b) => {
    const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
    return rect(x, y, Math.max(0, Math.min(a.right, b.right) - x), Math.max(0, Math.min(a.bottom, b.bottom) - y));
  };
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const outX = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const outY = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const tag = (el) => [el.localName, ...el.classList].join(".");
  const path = (el) => [lineage(el).slice(1).find((up) => up.classList.length), el].filter(Boolean).map(tag).join(" ");
  const named = ({ el, text }) => `${path(el)} “${(text ?? el.ariaLabel ?? el.textContent).trim().slice(0, 24)}”`;
  const fault = (law, item, more = "") => faults.add(`${law}: ${named(item)}${more}`);

  const isShown = (el, leastWidth = 0.01) =>
    el.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !el.closest(".pp-unseen, option, textarea, defs, title, desc") &&
    boxOf(el).width >= leastWidth;
  const isSolid = (colour) => colour !== "none" && Number(colour.match(/^rgba\(.*, (.*)\)/)?.[1] ?? 1) > 0.6;
  const isPainted = (el) => style(el).backgroundImage !== "none" || style(el).backgroundColor !== "rgba(0, 0, 0, 0)";
  const isOpaque = (el) =>
    el instanceof SVGElement
      ? el instanceof SVGGeometryElement && isSolid(style(el).fill) && style(el).fillOpacity * style(el).opacity > 0.6
      : el.localName === "img" || style(el).backgroundImage !== "none" || isSolid(style(el).backgroundColor);
  // Whatever scrolls beneath a bar can be scrolled out again.
  const barOf = remembered((el) => lineage(el).find((up) => /sticky|fixed/.test(style(up).position)));
  const transformOf = remembered((el) => {
    if (el instanceof SVGGraphicsElement) return el.getScreenCTM();
    const transforms = lineage(el).map((up) => style(up).transform).filter((each) => each !== "none");
    return transforms.reduce((all, each) => new DOMMatrix(each).multiply(all), new DOMMatrix().scale(el.currentCSSZoom));
  });
  const scaleOf = (el) => Math.hypot(transformOf(el).a, transformOf(el).b);
  const emOf = (el) => parseFloat(style(el).fontSize) * scaleOf(el);

  // The letters themselves, line by line. A line's own box has room above and below them.
  const penFor = remembered((font) => Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font }));
  function inkOf(node) {
    const [el, range] = [node.parentElement, new Range()];
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const lines = [...range.getClientRects()].filter((line) => line.width > SLACK);
    if (Math.abs(transformOf(el).b) > 0.5) return lines; // on its side
    if (lines.length > 1 && lines.every((line) => line.width < 12 * emOf(el))) checkWords(node); // a wider line holds any word
    const pen = penFor(`${style(el).fontWeight} 100px ${style(el).fontFamily}`);
    const size = pen.measureText(node.data);
    const whole = size.fontBoundingBoxAscent + size.fontBoundingBoxDescent;
    const above = (size.fontBoundingBoxAscent - size.actualBoundingBoxAscent) / whole;
    const tall = (size.actualBoundingBoxAscent + size.actualBoundingBoxDescent) / whole;
    return lines.map((line) => rect(line.x, line.y + above * line.height, line.width, tall * line.height));
  }

  function checkWords(node) {
    const range = new Range();
    for (const { 0: text, index } of node.data.matchAll(WORD)) {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const parts = [...range.getClientRects()].filter((part) => part.width > SLACK);
      if (parts.some((part) => part.top > parts[0].top + part.height / 2)) fault("broken word", { el: node.parentElement, text });
    }
  }

  // A control keeps room for its words within its padding. One that has no width left is not among `all`.
  function checkControl(el) {
    const [{ width, height }, em, { paddingLeft, fontWeight, fontFamily }] = [boxOf(el), emOf(el), style(el)];
    const label = el.selectedOptions?.[0]?.text;
    const needed = label ? Math.min(penFor(`${fontWeight} 100px ${fontFamily}`).measureText(label).width / 100, 6) + 1.5 : 0;
    const within = width - 2 * parseFloat(paddingLeft) * scaleOf(el);
    const isBursting = within < em / 2 || words.some((word) => word.box.width > within + SLACK && el.contains(word.el));
    if (Math.min(width, height) < LEAST_CONTROL * em || width < needed * em || isBursting) fault("crushed", { el, text: label });
  }

  // A square sign that is an element's first background, as a card's suit is.
  function signOf(el) {
    const { backgroundImage, backgroundSize, backgroundPositionX, backgroundPositionY } = style(el);
    const first = (list) => list.match(/^(\w+\(.*?\)|[^,\s]+)/)[0];
    if (!backgroundImage.startsWith("url") || /auto|cover|contain/.test(first(backgroundSize))) return [];
    const pixels = (length, whole) => {
      const plain = first(length).replace(/([\d.]+)%/g, (_, part) => `${(part * whole) / 100}px`);
      return CSSNumericValue.parse(plain).to("px").value;
    };
    const [box, width, height] = [boxOf(el), el.offsetWidth, el.offsetHeight];
    const [side, scale] = [pixels(backgroundSize, width), box.width / width];
    const [x, y] = [pixels(backgroundPositionX, width - side), pixels(backgroundPositionY, height - side)];
    const margin = side * 0.1; // no sign fills its square
    const [left, top, across] = [x + margin, y + margin, side - 2 * margin].map((n) => n * scale);
    if (side >= width || transformOf(el).b) return []; // a backdrop, or a card at an angle
    return [{ el, text: "its sign", box: rect(box.x + left, box.y + top, across, across) }];
  }

  function checkType(el, text, pseudo) {
    const size = pseudo ? parseFloat(pseudo.fontSize) * scaleOf(el) : emOf(el);
    if (size && size < LEAST_TYPE - 0.05 && /[\p{L}\p{N}]/u.test(text)) fault("small type", { el, text }, ` is ${size.toFixed(1)} px`);
  }

  // Report what is cut off, or runs out of the box that it is drawn in. Return the part on show.
  function checkEdges(item) {
    let { box } = item;
    let isHeld = item.el instanceof SVGElement; // by a box of its own, which may stand out of the next
    let [scrollsX, scrollsY] = [false, false];
    for (const up of lineage(item.el)) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, contain, display } = style(up);
      if (display === "contents" || (up instanceof SVGElement && up.localName !== "svg")) continue;
      const edge = boxOf(up);
      const isOut = () => (!scrollsX && outX(box, edge)) || (!scrollsY && outY(box, edge));
      if (up.matches(".pp")) {
        if (!scrollsX && outX(box, edge)) fault("off the page", item);
      } else if (overflowX !== "visible" || /paint|content|strict/.test(contain)) {
        scrollsX ||= /auto|scroll/.test(overflowX);
        scrollsY ||= /auto|scroll/.test(overflowY) || webkitLineClamp !== "none";
        if (textOverflow === "ellipsis" && outX(box, edge)) shortened.push({ ...item, edge, lost: box.width - edge.width });
        else if (isOut() && textOverflow !== "ellipsis") fault("clipped", item, ` by ${tag(up)}`);
        box = shared(box, edge);
        if (!box.width || !box.height) break;
      } else if (!isHeld && isPainted(up) && !(item.isPiece && up === item.el)) {
        if (isOut()) fault("clipped", item, ` runs out of ${tag(up)}`);
        isHeld = true;
      }
      isHeld ||= item.isPiece && style(up).position === "absolute";
    }
    return { ...item, box };
  }

  // An ellipsis is for want of room, and leaves enough to read.
  function checkShortened(item, others) {
    const { el, edge, lost } = item;
    const holder = lineage(el).find((up) => isPainted(up) || up.matches("td, th, .pp"));
    const beside = others.filter(({ box }) => box.left >= edge.right - SLACK && box.top < edge.bottom && box.bottom > edge.top);
    const room = Math.min(boxOf(holder).right, ...beside.map(({ box }) => box.left)) - edge.right;
    if (edge.width < LEAST_CUT * emOf(el)) fault("cut short", item, " to almost nothing");
    else if (room > Math.min(lost + 1.5 * emOf(el), 6 * emOf(el))) fault("cut short", item, " where there is room");
  }

  // Only the browser knows what lies on top, and only of what is in the window.
  function liesOn(cover, { el, box }) {
    const part = shared(box, boxOf(cover));
    const [dx, dy] = [part.x + part.width / 2 - boxOf(el).x, part.y + part.height / 2 - boxOf(el).y];
    el.scrollIntoView({ block: "center", behavior: "instant" });
    const now = el.getBoundingClientRect();
    const pile = document.elementsFromPoint(now.x + dx, now.y + dy);
    return pile.includes(cover) && pile.indexOf(cover) < pile.indexOf(el);
  }

  function hiddenAt(el, y) {
    const box = boxOf(el);
    const pile = document.elementsFromPoint(box.x + box.width / 2, y).filter((each) => !each.matches(".pp-shield"));
    const [top] = pile;
    if (!top) return "out of view";
    if (!top.closest(".pp") || (barOf(top) && barOf(top) !== barOf(el))) return "under a bar";
    if (!pile.includes(el)) return "scrolled away";
    return pile.slice(0, pile.indexOf(el)).some((each) => !el.contains(each) && isOpaque(each) && !outX(box, boxOf(each))) ? "covered" : "";
  }

  // Of most controls the middle is enough, but a hand is seen whole.
  function hiddenBy(el) {
    const { top, bottom } = boxOf(el);
    const isCutOff = () => el.matches(".sv-hand *, .bb-held *") && [top + 4, bottom - 4].some((y) => hiddenAt(el, y));
    return hiddenAt(el, (top + bottom) / 2) || (isCutOff() ? "cut off" : "");
  }

  // Of two controls that do the same, one in view is enough.
  function checkInView(el, _, controls) {
    const label = (each) => each.ariaLabel ?? each.textContent;
    const isTwin = (each) => each.dataset.act === el.dataset.act && (each.dataset.arg === el.dataset.arg || label(each) === label(el));
    const twins = controls.filter(isTwin);
    if (twins.every(hiddenBy)) fault(hiddenBy(el), { el });
  }

  const all = [...scope.querySelectorAll(".pp *")].filter((el) => isShown(el));
  if (!all.length) return ["blank: there is nothing to measure"];
  const [words, shortened] = [[], []];
  for (const el of all) {
    for (const node of el.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim() || !emOf(el)) continue;
      checkType(el, node.data);
      words.push(...inkOf(node).map((box) => checkEdges({ el, node, text: node.data, box })));
    }
    if (el instanceof SVGElement) continue;
    if (el.matches("select, input[type=text]")) checkType(el, el.value);
    for (const pseudo of [getComputedStyle(el, "::before"), getComputedStyle(el, "::after")]) {
      if (pseudo.content.startsWith('"') && pseudo.display !== "none") checkType(el, pseudo.content, pseudo);
    }
    if (el.matches(".pp-cube, .pp-btn, .pp-input")) checkEdges({ el, box: boxOf(el), isPiece: true });
  }
  const signs = all.filter((el) => el instanceof HTMLElement).flatMap(signOf);
  const covers = all.filter(isOpaque).map((el) => ({ el, box: boxOf(el) }));
  shortened.forEach((item) => checkShortened(item, [...words, ...covers]));

  if (document.documentElement.scrollWidth > innerWidth) faults.add("off the page: it scrolls sideways");
  [...scope.querySelectorAll(".pp :is(.pp-btn, .pp-input)")].filter((el) => isShown(el, 0)).forEach(checkControl);
  if (task) all.filter((el) => el.matches(task)).forEach(checkInView);
  // Nobody scrolls to look for a result beneath a bar.
  for (const el of task ? all.filter((each) => each.matches(".pp-recap h2, .pp-cover h2")) : []) {
    if (/under a bar|covered/.test(hiddenBy(el))) fault("covered", { el });
  }
  // Panels that stand side by side fill their row and their own height, and a review opens short.
  for (const el of all.filter((each) => each.matches(".pp-below > *"))) {
    const [box, row] = [boxOf(el), [...el.parentElement.children].map(boxOf).filter(({ top }) => top === boxOf(el).top)];
    const filled = Math.max(...[...el.children].map((child) => boxOf(child).bottom));
    const spare = boxOf(el.parentElement).right - Math.max(...row.map(({ right }) => right));
    if (Math.max(box.bottom - filled, spare) > MOST_GAP * emOf(el)) fault("gap", { el });
  }
  for (const el of all.filter((each) => each.matches(".pp-below:has(.pp-review):not(:has([open]))"))) {
    if (boxOf(el).height > MOST_REVIEW * emOf(el)) fault("too long", { el });
  }
  for (const notice of all.filter((el) => el.matches(".pp-notice"))) {
    const hidden = all.filter((el) => el.matches(`.pp-bar a, ${task || "[data-act=pick]"}`) && meet(boxOf(el), boxOf(notice)));
    hidden.forEach((el) => fault("under a notice", { el }));
  }

  const suspects = [];
  words.forEach((word, index) => {
    const isOn = (other) => meet(word.box, other.box) && barOf(word.el) === barOf(other.el);
    const other = words.slice(index + 1).find((each) => each.node !== word.node && isOn(each));
    const sign = signs.find((each) => each.el.contains(word.el) && isOn(each));
    if (other ?? sign) fault("overlap", word, ` and ${named(other ?? sign)}`);
    else suspects.push(...covers.filter((each) => isOn(each) && !each.el.contains(word.el)).map(({ el }) => [el, word]));
  });
  const around = (el) => (el ? [el, ...around(el.parentElement)] : []);
  const scrolled = [...new Set(suspects.flatMap(([, { el }]) => around(el)))].map((el) => [el, el.scrollLeft, el.scrollTop]);
  for (const [cover, word] of suspects) if (liesOn(cover, word)) fault("overlap", word, ` lies under ${path(cover)}`);
  for (const [el, left, top] of scrolled) if (el.scrollLeft !== left || el.scrollTop !== top) el.scrollTo(left, top);
  return [...faults];
}
