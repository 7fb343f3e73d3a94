// The coach's queue, for jobs.py. A second Python works through it, and is started by the first job.
// The jobs take turns, a step each, so that a long one holds up no other. A dropped one has no more turns.

SITE.started = (page) => {
  const JOBS = "prophecies.site.jobs";
  const ARCHIVES = ["libraries.zip", "prophecies.zip", "numpy.zip", "coach.zip"];
  const RETRY_MS = 3000; // a bot is asked again at once, which must not set off one download after another
  const jobs = new Map(); // pickles by number, in turn
  let thinker, isWorking;

  async function work() {
    if (isWorking) return;
    isWorking = true;
    while (jobs.size) {
      try {
        if (thinker) await step(...jobs.entries().next().value);
        else thinker = await Python.start(ARCHIVES);
      } catch (error) {
        giveUp(error);
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
    isWorking = false;
  }

  async function step(number, job) {
    const outcome = await thinker.call(`${JOBS}:step`, number, job);
    if (!jobs.delete(number)) return;
    if (outcome) page.call(`${JOBS}:answered`, number, outcome);
    else jobs.set(number, job);
  }

  function giveUp(error) {
    console.warn(error);
    thinker?.stop();
    thinker = null;
    for (const number of jobs.keys()) page.call(`${JOBS}:failed`, number);
    jobs.clear();
  }

  page.heard.asked = ([number, job]) => {
    jobs.set(number, job);
    work();
  };

  page.heard.dropped = (number) => {
    if (jobs.delete(number)) thinker?.call(`${JOBS}:forget`, number).catch(() => {}); // `work` notices a stop
  };
};
