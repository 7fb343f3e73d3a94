// Steps through frames that were drawn in advance. paint, listen and Charts are prepended.

const game = JSON.parse(document.getElementById("game").textContent);
const root = document.querySelector(".pp");
const page = document.getElementById("page");
const charts = new Charts(root, (key) => act("jump", key));
let [line, step, playing, timer] = [game.lines[0], 1, false, null];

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
  line(number) {
    while (number === 0 && line.parent) line = game.lines[line.parent];
    step = number === 0 ? line.first - 1 : game.lines[number].first;
    line = game.lines[number];
  },
};

function act(name, arg) {
  actions[name](Number(arg));
  step = Math.min(Math.max(step, 1), last());
  playing &&= step < last();
  const frame = frameAt(step);
  paint(page, frame.html.map((piece) => game.pieces[piece]).join(""));
  page.querySelector("[data-act=autoplay]").textContent = playing ? "Pause" : "Autoplay";
  document.getElementById("spoken").textContent = frame.spoken;
  charts.show({ ...game.paper, ...JSON.parse(game.pieces[frame.charts]) });
  clearTimeout(timer);
  if (playing) timer = setTimeout(() => act("onward", 0), 600 + 35 * Math.min(frame.spoken.length, 350));
}

listen(root, document, act);
act("seek", 1);
addEventListener("load", () => charts.ready(game.specs, game.theme)); // Vega is the next script
