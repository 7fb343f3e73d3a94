// Keeps a pupil's work in the school's system, through SCORM 1.2. scorm_page.py decides what is reported.

function scormApi(from) {
  for (let frame = from; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if (frame.API) return frame.API;
    } catch {} // a frame of another origin
  }
}

function timespan(ms) {
  const seconds = Math.round(ms / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((n) => String(Math.floor(n)).padStart(2, "0")).join(":");
}

SITE.keeper = async () => {
  const api = scormApi(window) ?? scormApi(top.opener);
  const isTrue = (answer) => String(answer) === "true";
  let isOpen = Boolean(api) && isTrue(api.LMSInitialize(""));
  if (!isOpen) return { isOpen, turn: async (work) => ({ ...(await work([])), isKept: false }) };

  const set = (name, value) => isTrue(api.LMSSetValue(name, value));
  const commit = () => isTrue(api.LMSCommit(""));
  // Or leaving would mark an untouched lesson as completed, and would end the attempt.
  if (["not attempted", ""].includes(api.LMSGetValue("cmi.core.lesson_status"))) set("cmi.core.lesson_status", "incomplete");
  set("cmi.core.exit", "suspend");
  commit();

  addEventListener("pagehide", () => {
    if (!isOpen) return;
    isOpen = false;
    set("cmi.core.session_time", timespan(performance.now()));
    api.LMSFinish("");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // that visit has finished

  const earlier = Number(api.LMSGetValue("cmi.interactions._count")) || 0;
  const given = [{ name: "suspended", bytes: new TextEncoder().encode(api.LMSGetValue("cmi.suspend_data")), time: Date.now() }];
  let unsent; // a report waits until the system has taken it
  let answersSent = 0;

  function send({ values, answers }) {
    if (!Object.entries(values).every(([name, value]) => set(name, value))) return false;
    // Not every system keeps answers, so these need not succeed.
    for (; answersSent < answers.length; answersSent++) {
      for (const [key, value] of Object.entries(answers[answersSent])) set(`cmi.interactions.${earlier + answersSent}.${key}`, value);
    }
    return commit();
  }

  async function turn(work) {
    const done = await work(given.splice(0));
    const report = done.files.find(({ name }) => name === "report.json");
    if (report) unsent = JSON.parse(new TextDecoder().decode(report.bytes));
    if (unsent && isOpen && send(unsent)) unsent = null;
    return { ...done, isKept: !unsent };
  }

  return { isOpen, turn };
};
