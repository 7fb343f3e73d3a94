// Steps through frames that were drawn in advance. paint, listen and Charts are prepended.

async function unpacked({ type, textContent }) {
  if (type === "application/json") return JSON.parse(textContent);
  const bytes = Uint8Array.from(atob(textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const loaded = new Promise((done) => addEventListener("load", done));
const game = await unpacked(document.getElementById("game"));
const root = document.querySelector(".pp");
const page = document.getElementById("page");
const charts = new Charts(root, (key) => act("jump", key));
let [line, step, playing, timer] = [game.lines[0], 1, false, null];

const spell = (runs) => runs.flatMap((run) => game.runs[run].map((piece) => game.pieces[piece])).join("");
const last = () => line.first + line.frames.length - 1;

function frameAt(at) {
  let owner = line; // a side line shares the steps before its fork with its parent
  while (at < owner.first) owner = game.lines[owner.parent];
  return owner.frames[at - owner.first];
}

function stride(length, way) {
  do step += way;
  while (step > 1 && step < last() && frameAt(step).stride < length);
}

function aimNextNote(button) {
  if (!button) return;
  let at = step + 1;
  while (at <= last() && !frameAt(at).noted) at++;
  [button.dataset.arg, button.disabled] = [at, at > last()];
}

const actions = {
  onward: (length) => stride(length, 1),
  back: (length) => stride(length, -1),
  seek: (to) => (step = to),
  autoplay() {
    playing = !playing;
    if (playing && step === last()) step = 1;
  },
  jump(key) {
    step = 1;
    for (let at = 2; at <= last(); at++) if (frameAt(at).key <= key && frameAt(at).key > frameAt(step).key) step = at;
  },
  go() {
    const [, number, at] = location.hash.match(/^#(\d+)\.(\d+)$/) ?? [];
    [line, step] = game.lines[number] ? [game.lines[number], Number(at)] : [game.lines[0], 1];
  },
  line(number) {
    while (number === 0 && line.parent) line = game.lines[line.parent];
    step = number === 0 ? line.first - 1 : game.lines[number].first;
    line = game.lines[number];
  },
};

// The address holds the line and the step, so that a reload or a bookmark comes back to them.
function notePlace() {
  try {
    history.replaceState(null, "", `#${game.lines.indexOf(line)}.${step}`);
  } catch {
    // A sandboxed frame has no address, and Safari limits how often one may change.
  }
}

function act(name, arg) {
  actions[name](Number(arg));
  step = Math.min(Math.max(step, 1), last());
  playing &&= step < last();
  const frame = frameAt(step);
  paint(page, spell(frame.html));
  aimNextNote(page.querySelector("[data-key=n]"));
  guard.follow();
  page.querySelector("[data-act=autoplay]").textContent = game.autoplay[Number(playing)];
  document.getElementById("spoken").textContent = frame.spoken;
  charts.show({ ...game.paper, ...JSON.parse(spell(game.charts[frame.charts])) });
  clearTimeout(timer);
  if (name !== "go") notePlace();
  if (playing) timer = setTimeout(() => act("onward", 0), 600 + 35 * Math.min(frame.spoken.length, 350));
}

listen(root, document, act);
addEventListener("hashchange", () => act("go"));
act("go");
loaded.then(() => charts.ready(game.specs, game.theme)); // Vega is the next script
