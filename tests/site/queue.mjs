// Runs web/thinker.js on made-up Pythons, and prints what each was asked. A job is its number of steps.
import { readFileSync } from "node:fs";

const [script, story] = process.argv.slice(2);
const { starts, events } = JSON.parse(story); // by the number of steps taken: what the page tells then
const [log, taken] = [[], {}];
const note = async (name, number) => void log.push(`${name.split(":")[1]} ${number}`);
const page = { heard: {}, call: note };
let steps = 0;

const happen = () => events[steps]?.forEach(([name, value]) => page.heard[name](value));
const thinker = {
  stop: () => log.push("stop"),
  async call(name, number, length) {
    await note(name, number);
    if (!name.endsWith(":step")) return;
    steps += 1;
    happen();
    if (!length) throw new Error("The worker has died.");
    taken[number] = (taken[number] ?? 0) + 1;
    return taken[number] === length ? "outcome" : undefined;
  },
};
const Python = {
  async start() {
    log.push("start");
    if (starts.shift()) return thinker;
    throw new Error("There is no network.");
  },
};
const wait = (then) => {
  steps += 1;
  happen();
  then();
};

const SITE = {};
new Function("SITE", "Python", "setTimeout", readFileSync(script, "utf8"))(SITE, Python, wait);
SITE.started(page);
happen();
process.on("exit", () => console.log(JSON.stringify(log)));
