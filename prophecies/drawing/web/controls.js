// Turns clicks and keys into actions. It knows no game: the HTML's attributes say it all.

const SECOND_PRESS_MS = 800;
const REACH = { mouse: 12, touch: 28 }; // how far from the first a second press may fall, in pixels

// The key belongs to an input method. Safari ends the composition first, and then only the code tells.
const isComposed = (event) => event.isComposing || event.keyCode === 229;

const meaningOf = (el) => el && `${el.dataset.act} ${el.dataset.arg}`;
const isStepper = (el) => el.matches("[data-act=onward], [data-act=back], [data-act=turn]");

// What is pressed several times on purpose: a replay's steppers, counters, and a score sheet's keys.
function isRepeatable(el) {
  if (el.matches("[aria-pressed], .pp-cover *")) return false;
  const isCounter = [...el.parentElement.children].some(({ dataset }) => /^\d$/.test(dataset.key));
  return isStepper(el) || isCounter || el.matches("[data-key=Backspace], .entry [data-key]");
}

// A second press does nothing new: for a moment, the same spot or the same key does nothing.
// All widgets share this, as a press in one can move another under the finger.
const guard = {
  last: null,
  // It keeps the second tap from lists and links too. Browser automation sees that the control
  // beneath is covered, and waits, where its click would otherwise be lost.
  shield: Object.assign(document.createElement("div"), { className: "pp-shield" }),

  note(root, el, event, key) {
    this.forget();
    const controls = key ? [] : [...root.querySelectorAll("[data-act]")];
    this.last = {
      key,
      at: event.timeStamp,
      meaning: meaningOf(el),
      isRepeatable: isRepeatable(el),
      spot: key ? null : [event.clientX, event.clientY],
      reach: REACH[event.pointerType] ?? REACH.touch,
      box: el.getBoundingClientRect(),
      boxes: new Map(controls.map((each) => [meaningOf(each), each.getBoundingClientRect()])),
    };
    this.follow();
  },

  forget() {
    this.last = null;
    this.shield.remove();
    clearTimeout(this.timer);
  },

  // Call this whenever the page has been painted.
  follow() {
    const { last, shield } = this;
    if (!last) return;
    last.focus = document.activeElement;
    const left = last.at + SECOND_PRESS_MS - performance.now();
    if (!last.spot || last.isShielded || this.isAgain(controlAt(...last.spot))) return;
    last.isShielded = true;
    if (left <= 0) return;
    const [[x, y], { reach }] = [last.spot, last];
    shield.style.cssText = `position: fixed; z-index: 9999; left: ${x - reach}px; top: ${y - reach}px;
      width: ${2 * reach}px; height: ${2 * reach}px; touch-action: manipulation; -webkit-tap-highlight-color: transparent`;
    document.body.append(shield);
    this.timer = setTimeout(() => shield.remove(), left);
  },

  isAgain(el) {
    return this.last.isRepeatable && meaningOf(el) === this.last.meaning;
  },

  // Drumming on a cover or a confirmation does not pass it: each press starts the wait again.
  prolong(el, { timeStamp }) {
    if (!this.last || !el?.matches(".pp-cover *, .danger")) return;
    clearTimeout(this.timer);
    Object.assign(this.last, { at: timeStamp, isShielded: false });
    this.follow();
  },

  stopsTap(el, { timeStamp, clientX: x, clientY: y }) {
    const { last } = this;
    if (!last?.isShielded || timeStamp - last.at >= SECOND_PRESS_MS || this.isAgain(el)) return false;
    const holds = (box) => box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const isNeighbour = !holds(last.box) && holds(last.boxes.get(meaningOf(el))); // it was there before
    return !isNeighbour && Math.max(Math.abs(x - last.spot[0]), Math.abs(y - last.spot[1])) < last.reach;
  },

  stopsKey(el, key, { timeStamp, repeat, target }) {
    const { last } = this;
    if (repeat) return el ? !isStepper(el) : last?.key === key;
    if (last?.key !== key || timeStamp - last.at >= SECOND_PRESS_MS) return false;
    // Whoever has moved the focus since then means another control.
    return key === "Enter" ? target === last.focus && !this.isAgain(el) : Boolean(el) && !this.isAgain(el);
  },
};

function controlAt(x, y) {
  const top = document.elementsFromPoint(x, y).find((el) => el !== guard.shield);
  return top?.closest("[data-act]");
}

guard.shield.onmousedown = (event) => event.preventDefault(); // the focus stays, and no word is selected
guard.shield.onclick = (event) => controlAt(event.clientX, event.clientY)?.dispatchEvent(new CustomEvent("shielded", { bubbles: true, detail: event }));

function listen(root, keysFrom, act, signal) {
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });

  function press(el, event, key) {
    if (event.isTrusted) guard.note(root, el, event, key); // a script's click has no spot
    expectElsewhere(el);
    act(el.dataset.act, el.dataset.arg ?? "", { pressed: el });
  }

  function tap(el, event) {
    event.preventDefault();
    if (guard.stopsTap(el, event)) guard.prolong(el, event);
    else press(el, event);
  }

  on(root, "shielded", ({ target, detail }) => tap(target, detail));
  on(root, "click", (event) => {
    const el = event.target.closest("[data-act]");
    if (el && !(el.href && (event.ctrlKey || event.metaKey))) tap(el, event);
  });

  on(root, "input", ({ target }) => {
    guard.forget();
    if (target.dataset.change) act(target.dataset.change, target.value, { latestOnly: true });
  });

  // Return the control that a key presses, if any.
  function keyed(target, name) {
    if (name === "Enter" && target.matches("input[type=text]")) {
      return target.parentElement.querySelector("[data-submit]") ?? root.querySelector("[data-submit]");
    }
    // A list keeps the focus after a choice, and would take a clicker's key for a leap through its options.
    if (target.matches(name.startsWith("Page") ? "input[type=text], textarea" : "input[type=text], textarea, select")) return null;
    if (name === "Enter") return root.contains(target) && target.matches("[data-act]") ? target : null;
    if (name.startsWith("Arrow") && target.closest("[data-group]")) return null;
    return [...root.querySelectorAll("[data-key]")].find((el) => el.dataset.key === name);
  }

  // Return where an arrow key takes the focus, if anywhere.
  function beside(target, key) {
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (!way || target.matches("input[type=text], textarea, select")) return null;
    const buttons = [...(target.closest("[data-group]")?.querySelectorAll("button:enabled") ?? [])];
    if (buttons.length) return buttons.at((buttons.indexOf(target) + way) % buttons.length);
    return key === "ArrowLeft" || key === "ArrowRight" ? root.querySelector("[data-focus]") : null;
  }

  on(keysFrom, "keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || isComposed(event) || key === "Shift") return;
    const isEnter = (key === "Enter" && !event.shiftKey) || (key === " " && target.matches("button, input[type=file], .pp-languages *"));
    const shifted = key.length > 1 && event.shiftKey ? `Shift+${key}` : key;
    const name = isEnter ? "Enter" : shifted;
    const el = keyed(target, name);
    if (!guard.stopsKey(el, name, event)) {
      const next = !el && beside(target, key);
      if (!el) guard.forget();
      if (!el && !next) return;
      if (next) next.focus();
      else if (!el.disabled) press(el, event, name);
    } else guard.prolong(el, event);
    event.preventDefault();
    event.stopPropagation();
  });

  // Space has pressed its button on the way down.
  on(root, "keyup", (event) => event.key === " " && event.target.matches("button[data-act]") && event.preventDefault());
}
