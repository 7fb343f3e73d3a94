// Keeps Python's data folder in IndexedDB. Tabs take turns, as programs do at a folder's lock.
//
// A keeper has `turn(work)`. It hands `work` the files that have changed elsewhere, and stores the
// `files` that `work` returns. It resolves to what `work` returned, with `isKept` added.

const TRIAL = ".trial";

const settled = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

async function openStore(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "name" }).createIndex("revision", "revision");
  const base = await settled(request);
  base.onversionchange = () => base.close(); // or a newer build could not open it
  return base;
}

// Resolves to whether all that `fill` asks of the store was done.
function committed(base, fill) {
  return new Promise((resolve) => {
    const transaction = base.transaction("files", "readwrite");
    [transaction.oncomplete, transaction.onabort] = [() => resolve(true), () => resolve(false)];
    fill(transaction.objectStore("files"));
  }).catch(() => false);
}

// A transaction ends as soon as it has no request, so ask it for nothing until the work is done.
// It is then the lock, on any address, and a tab that is closed within it stores nothing.
function holdOpen(store, work, finish) {
  let isDone = false;
  work.finally(() => (isDone = true)).catch(() => {});
  const ask = () => (isDone ? finish() : (store.get("").onsuccess = ask));
  ask();
}

async function browserKeeper(name) {
  const base = await openStore(name).catch(() => null);
  const unsaved = new Map(); // kept for the next turn, if this one's files cannot be stored
  let revision = 0; // the latest that Python has. A file that has gone keeps its entry, to tell of it.

  // Try a write at once, so that the page can say what is wrong before anything is made.
  const isOpen = await committed(base, (store) => store.put({ name: TRIAL }));
  if (!isOpen) unsaved.set(TRIAL, { name: TRIAL });

  async function turn(work) {
    let working, done;
    async function begin(files) {
      for (const file of files) {
        revision = Math.max(revision, file.revision);
        unsaved.delete(file.name);
      }
      done = await work(files);
      for (const file of done.files) unsaved.set(file.name, file);
    }
    const isKept = await committed(base, (store) => {
      const save = () => unsaved.forEach((file) => store.put({ ...file, revision: revision + 1 }));
      store.index("revision").getAll(IDBKeyRange.lowerBound(revision, true)).onsuccess = ({ target }) => holdOpen(store, (working = begin(target.result)), save);
    });
    await (working ?? begin([]));
    if (isKept && unsaved.size) {
      revision += 1;
      unsaved.clear();
    }
    return { ...done, isKept };
  }

  return { turn, isOpen };
}
