// A live page: frames from Python in, actions out. paint, listen, said and Charts are prepended.

const SILENCE_MS = 12000;
const CARD_SILENCE_MS = 2500; // a card that has set off looks played, so it cannot wait as long
const BLIP_MS = 700; // a connection also breaks when a page is left, or mends by itself at once

// Shared by all widgets of a notebook, so that the charts' runtime is fetched once.
const chartSpecs = new Map();
const views = new Set();
let fetching; // the view whose request for charts is under way

const shownViews = () => [...views].filter(({ root }) => root.clientWidth);
const cell = ({ root }) => root.closest(".jp-OutputArea") ?? root.parentElement.parentElement.parentElement;

// A board leaves out its hand, or its comment, while another widget in the same cell shows that.
function share() {
  const shown = shownViews();
  const others = shown.filter(({ root }) => !root.querySelector("[data-board]"));
  for (const view of shown) {
    const beside = others.includes(view) ? [] : others.filter((other) => cell(other) === cell(view));
    const isElsewhere = (part) => part in view.shares && beside.some(({ shares }) => shares[part] === view.shares[part]);
    for (const part of ["hand", "comment"]) view.root.classList.toggle(`${part}less`, isElsewhere(part));
  }
}

// A letter that misses a key of ours must not cut the cell, or turn it into Markdown. Jupyter still
// gets Escape, and what is pressed with Ctrl, Alt or Cmd, and Shift+Enter.
function keepFromJupyter(event) {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  if (isComposed(event) || !(ctrlKey || altKey || metaKey || key === "Escape" || (key === "Enter" && shiftKey))) event.stopPropagation();
}

// What was typed or chosen since Python drew it.
function typedInto(page) {
  const fields = [...page.querySelectorAll("input[type=text], textarea, select[data-field]")];
  const drawn = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value;
  return fields.filter((each) => each !== composing && each.value !== drawn(each)).map((each) => [each, each.value]);
}

// `link.state()` is "up", "down" or, for good, "gone". `link.watch` tells of changes.
function render({ model, link, el }) {
  const elsewhere = document.body.dataset.voila ? "voila" : "notebook";
  const home = document.documentElement.dataset.prophecies || elsewhere;
  const part = model.get("frame").part;
  const served = !part && "prophecies" in document.documentElement.dataset; // our own Voilà template
  const me = Math.random().toString(36).slice(2); // JupyterLab can show one widget twice
  const stop = new AbortController();
  el.innerHTML = `<div class="pp-root"><div class="pp" tabindex="-1">
    <div class="pp-notices" role="alert"></div><div class="pp-page"></div>
    <div class="pp-unseen" aria-live="polite"></div></div></div>`;
  const root = el.querySelector(".pp");
  root.classList.toggle("embedded", !served);
  root.classList.toggle("part", part);
  const [notices, page, spoken] = root.children;
  const charts = new Charts(root, (key) => act("jump", String(key)));
  const keeping = new Keeping(page, send);
  let frame, tick, silence, blip, held, byKeyboard, isTroubled, lastOutcome, hasUploaded;
  const view = { root, showCharts, shares: {} };
  const placed = new ResizeObserver(share);
  views.add(view);
  placed.observe(root);
  function refit(isNew) {
    fitWall(root, isNew);
    charts.later();
  }
  const grown = new ResizeObserver(() => requestAnimationFrame(() => refit(false))); // by a chart or an image
  if (served) grown.observe(root);

  const phrases = {}; // each widget has its own language
  const say = (key, values) => said(key, values, phrases);

  function notify(text, action = "dismiss") {
    [isTroubled, lastOutcome] = [false, null];
    notices.replaceChildren();
    if (!text) return;
    notices.innerHTML = `<div class="pp-notice"><span class="pp-text"></span><button type="button"></button></div>`;
    const [words, button] = notices.firstChild.children;
    [words.textContent, button.textContent, button.dataset.act] = [text, say(action), action];
  }

  // Show the last frame as Python drew it, with any card back in its hand, and say why.
  function putBack(text, mayReload) {
    paint(page, frame.html);
    notify(text, mayReload && ["voila", "site"].includes(home) ? "reload" : "dismiss");
    isTroubled = true;
  }

  function report(state, outcome = lastOutcome ?? "stands still") {
    const trouble = `${home} ${state}` in phrases ? `${home} ${state}` : `${home} down`;
    [silence, blip].forEach(clearTimeout);
    [silence, held] = [null, null];
    putBack(say(trouble, { outcome: say(outcome) }), true);
    lastOutcome = outcome;
  }

  // Return the link's state. A kernel's connection would keep a message, and deliver it much later.
  function send(message, buffers) {
    const state = link.state();
    try {
      if (state === "up") model.send(message, undefined, buffers);
      return state;
    } catch {
      return "gone";
    }
  }

  // Unasked, only the first widget of a cell tells of trouble. A socket page and a served notebook have a banner.
  function isSpeaker() {
    const first = shownViews().find((other) => cell(other) === cell(view)) ?? view;
    return home !== "socket" && (isTroubled || (first === view && !document.getElementById("kernel-lost")));
  }

  function linkChanged() {
    const state = link.state();
    clearTimeout(blip);
    if (state !== "up" && silence) report(state, "unanswered");
    else if (state !== "up" && isSpeaker()) blip = setTimeout(() => report(state), BLIP_MS);
    else if (state === "up" && isTroubled && !silence) {
      notify("");
      wind();
    }
  }

  function wind() {
    clearTimeout(tick);
    if (frame.tick) tick = setTimeout(() => act("tick", frame.tick[1]), frame.tick[0]);
  }

  // Under Voilà the choice is the whole page's, and each widget hears of it.
  function choose(code, link) {
    closeLanguageMenus((menu) => menu.contains(link) && !menu.querySelector(".pp-only-english")); // which says why nothing changes
    if (home === "voila" || home === "socket") rememberLanguage(code);
    if (home === "voila") dispatchEvent(new CustomEvent("prophecies-language", { detail: code }));
    else act("speak", code);
  }

  function act(name, arg, { latestOnly, files, pressed } = {}) {
    if (name === "speak" && pressed) return choose(arg, pressed);
    if (name === "dismiss") return notify("");
    if (name === "reload") return location.reload();
    if (latestOnly && silence) return void (held = [name, arg]); // a dragged slider
    if (name !== "tick") notify("");
    const fields = {};
    for (const input of page.querySelectorAll("[data-field]")) fields[input.dataset.field] = input.value;
    const state = send({ name, arg, fields, files, token: frame.token, from: me });
    if (state !== "up") return report(state, name === "tick" ? undefined : "not done");
    const hasSetOff = pressed && setOff(root, pressed);
    if (hasSetOff) clearTimeout(silence);
    else if (silence) return;
    const unanswered = () => putBack(say("waiting"), !hasSetOff);
    silence = setTimeout(unanswered, hasSetOff ? CARD_SILENCE_MS : SILENCE_MS);
  }

  // A message that is too large never arrives and gives no error, so files go one at a time, and in pieces.
  async function upload(input) {
    const [limits, chosen] = [model.get("_limits"), [...input.files]];
    const isRead = (file) => !input.multiple || !input.accept || limits.endings.some((ending) => file.name.toLowerCase().endsWith(ending));
    const [wanted, most] = [chosen.filter(isRead), Number(input.dataset.most) || (input.accept === ".ipynb" ? limits.notebook : limits.bytes)];
    const total = wanted.reduce((sum, file) => sum + (file.size > most ? 0 : file.size), 0);
    if (wanted.length > limits.files || total > Math.max(limits.total, most)) {
      input.value = "";
      return notify(say("too much"));
    }
    try {
      // Of other kinds of file only the name is sent, so that the page can say that they are left out.
      const others = chosen.filter((file) => !isRead(file) && !file.webkitRelativePath.includes("/."));
      const sent = [...wanted, ...others].slice(0, limits.files);
      for (const [index, file] of sent.entries()) {
        const about = { name: "file", index, file: file.webkitRelativePath || file.name, size: file.size };
        const length = file.size > most || !isRead(file) ? 0 : file.size;
        if (!length) send(about, []);
        for (let at = 0; at < length; at += limits.bytes) {
          send({ ...about, goes_on: at > 0 }, [await file.slice(at, at + limits.bytes).arrayBuffer()]);
        }
      }
      hasUploaded = chosen.length > 0;
      if (hasUploaded) act(input.dataset.upload, "", { files: sent.length });
    } catch (error) {
      notify(say("unread", { reason: error.message }));
    }
    input.value = "";
  }

  function show() {
    const before = frame;
    frame = model.get("frame");
    const focused = page.contains(document.activeElement) && document.activeElement;
    const meaning = () => `${focused.isConnected} ${focused.dataset?.act} ${focused.dataset?.arg}`;
    const field = () => page.querySelector("[data-field][autofocus]");
    const alert = () => page.querySelector(".pp-alert[role=alert]");
    const [meant, oldField, oldAlert] = [meaning(), field(), alert()?.textContent];
    const isTranslated = before && before.language !== frame.language && before.place === frame.place;
    const typed = isTranslated ? typedInto(page) : []; // a field's default may follow the language
    for (const each of [phrases, PHRASES]) Object.assign(each, frame.words);
    root.lang = frame.language;
    if (served) document.documentElement.lang = frame.language;
    paint(page, frame.html);
    for (const [field, text] of typed) field.value = text;
    fitWall(root, isTranslated || before?.place !== frame.place);
    page.dataset.serial = frame.answered; // tests wait on this
    const adrift = focused ? meaning() !== meant : document.activeElement === root;
    const next = page.querySelector("[autofocus]") ?? (byKeyboard && page.querySelector("[data-focus]"));
    // A field that a key has opened must take the focus, or what is typed next would press more keys.
    const opened = before && (focused || adrift || served) && field() !== oldField && field();
    if (opened) {
      opened.focus();
      opened.setSelectionRange(opened.rows ? opened.value.length : 0, opened.value.length); // a title is replaced
    } else if (adrift) (next || root).focus({ preventScroll: !next });
    // The same file gets the same words again, and they are still the answer.
    const isAnswer = hasUploaded || ((served || focused) && alert()?.textContent !== oldAlert);
    const isHeldUp = frame.notice && alert()?.matches(".caution"); // by a question that is still open
    if ((isAnswer || isHeldUp) && before?.place === frame.place) alert()?.scrollIntoView({ block: "center" });
    hasUploaded = false;
    if (frame.notice || isTroubled) notify(frame.notice);
    if (frame.spoken !== before?.spoken) spoken.textContent = frame.spoken;
    clearTimeout(silence);
    silence = null;
    wind();
    if (served) locate(before);
    else if (focused && before.place !== frame.place && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    // Only a page that has the tab to itself is found again by its address.
    keeping.follow(served ? frame.kept : frame.kept_in_cell, frame.answered);
    copyLink();
    guard.follow();
    showCharts();
    if (JSON.stringify(view.shares) !== JSON.stringify(frame.shares)) {
      view.shares = frame.shares;
      if (before) share();
    }
    if (held) act(...held.splice(0, 2));
    held = null;
  }

  // The link stays on show, for a browser that keeps its clipboard to itself.
  let copied;
  async function copyLink() {
    const field = page.querySelector("[data-copy]");
    if (!field || field.dataset.copy === copied) return;
    copied = field.dataset.copy;
    try {
      await navigator.clipboard.writeText(field.value);
      notify(say("copied"));
    } catch {
      field.focus();
      field.select();
      notify(say("selected"));
    }
  }

  function showCharts() {
    const { specs, theme } = chartSpecs.get(frame.chart_module) ?? {};
    charts.ready(specs, theme);
    charts.show(frame.charts);
    if (specs || !frame.chart_module || (fetching && Date.now() - fetching.since < 30000)) return;
    if (send({ name: "charts", runtime: !window.vegaEmbed, from: me }) === "up") fetching = { view, since: Date.now() };
  }

  function fetched() {
    if (fetching?.view === view) fetching = null;
    views.forEach((each) => each.showCharts());
  }

  // The address always leads back to what is on show, so a reload loses nothing.
  let addressTimer, goingBack;
  function locate(before) {
    document.title = frame.title;
    const moved = before && before.place !== frame.place;
    if (moved) scrollTo(0, 0);
    if (!frame.address) return;
    clearTimeout(addressTimer);
    const write = () => history.replaceState(null, "", frame.address);
    if (moved && !goingBack) history.pushState(null, "", frame.address);
    else if (!before) write();
    else if (new URL(frame.address, location).href !== location.href) {
      try {
        write();
      } catch {
        addressTimer = setTimeout(write, 5000); // Safari limits how often the address may change
      }
    }
    goingBack = false;
  }

  async function receive(message, buffers) {
    if (message.to !== me) return;
    if (message.name === "download") {
      const link = document.createElement("a");
      [link.href, link.download] = [URL.createObjectURL(new Blob(buffers)), message.file];
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    } else if (message.error) notify(message.error);
    else {
      if (!window.vegaEmbed) await import(URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
      chartSpecs.set(message.module, message);
      fetched();
    }
  }

  const on = (target, type, handler) => target.addEventListener(type, handler, { signal: stop.signal, capture: true });
  listen(root, served ? document : root, act, stop.signal);
  if (!served) root.addEventListener("keydown", keepFromJupyter, { signal: stop.signal });
  on(root, "change", ({ target }) => target.dataset.upload && upload(target));
  on(root, "click", ({ target }) => {
    const unread = target.dataset.upload && model.get("_limits").unread;
    if (unread) target.accept = target.accept.split(",").filter((ending) => !unread.includes(ending));
  });
  on(window, "prophecies-language", ({ detail }) => act("speak", detail));
  on(document, "keydown", () => (byKeyboard = true));
  on(document, "pointerdown", () => (byKeyboard = false));
  if (served) {
    on(window, "resize", () => refit(true));
    on(window, "popstate", () => {
      goingBack = true;
      const [section, query = ""] = (link.address?.() ?? location.pathname + location.search).slice(1).split("?");
      act("go", `${section}?kind=&${query}`);
    });
  }
  link.watch(linkChanged, stop.signal);
  model.on("change:frame", show);
  model.on("msg:custom", receive);
  show();
  return () => {
    stop.abort();
    [tick, silence, blip, addressTimer].forEach(clearTimeout);
    model.off("change:frame", show);
    model.off("msg:custom", receive);
    charts.close();
    placed.disconnect();
    grown.disconnect();
    views.delete(view);
    share();
    fetched();
  };
}
