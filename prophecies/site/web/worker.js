// Python in a worker. The page hands it every file, so it runs alike from a host and from a disk.

const [APP, HOME] = ["/app", "/home/prophecies"];
const known = new Map(); // the files of the data folder, as the page last knew them
let python, resolveName;

// This worker has no origin, and WebKit lets such a one read no blob.
function imported(bytes) {
  // Without a name, every line of every error's stack would quote the whole address.
  const source = `${new TextDecoder().decode(bytes)}\n//# sourceURL=pyodide.mjs`;
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`);
}

// Each save replaces its file, so a new one has a new inode.
const mark = ({ ino, size, mtime }) => `${ino} ${size} ${+mtime}`;

function* filesIn(folder) {
  const { FS } = python;
  for (const name of FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const [path, stat] = [`${folder}/${name}`, FS.stat(`${folder}/${name}`)];
    if (FS.isDir(stat.mode)) yield* filesIn(path);
    else yield [path.slice(HOME.length + 1), stat];
  }
}

// A file is `{name, bytes, time}`. One that has gone has no bytes.
function takeIn({ name, bytes, time }) {
  const [{ FS }, path] = [python, `${HOME}/${name}`];
  if (known.delete(name)) FS.unlink(path);
  if (!bytes) return;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes);
  FS.utime(path, time, time);
  known.set(name, mark(FS.stat(path)));
}

function changedFiles() {
  const now = new Map(filesIn(HOME));
  const changed = [...known.keys()].filter((name) => !now.has(name)).map((name) => ({ name }));
  for (const { name } of changed) known.delete(name);
  for (const [name, stat] of now) {
    if (known.get(name) === mark(stat)) continue;
    known.set(name, mark(stat));
    changed.push({ name, bytes: python.FS.readFile(`${HOME}/${name}`), time: +stat.mtime });
  }
  return changed;
}

const tasks = {
  async start(files) {
    self.fetch = async (address) => new Response(files[String(address).split("/").pop()], { headers: { "content-type": "application/wasm" } });
    const [{ loadPyodide }, core] = await Promise.all([imported(files["pyodide.mjs"]), imported(files["pyodide.asm.mjs"])]);
    python = await loadPyodide({ indexURL: "parts://here/", createPyodideModule: core.default, env: { PYTHONPATH: APP, PROPHECIES_HOME: HOME, PROPHECIES_CHARTS: `${APP}/charts` } });
    self.fetch = () => Promise.reject(new Error("Python makes no request."));
    files = null;
    [APP, HOME].forEach((folder) => python.FS.mkdirTree(folder));
    python.registerJsModule("page", { tell: (name, value) => postMessage({ told: name, value: plain(value) }) });
    resolveName = python.pyimport("pkgutil").resolve_name;
  },

  unpack(archive) {
    python.unpackArchive(archive, "zip", { extractDir: APP });
    tasks.call("importlib:invalidate_caches");
  },

  call(name, ...values) {
    const [work, given] = [resolveName(name), values.map((value) => python.toPy(value))];
    const result = work(...given);
    const copy = plain(result);
    for (const proxy of [work, result, ...given]) proxy?.destroy?.();
    return copy;
  },

  // The same, on the data folder as it is stored now. What the call changes there goes back.
  callOnFiles(files, ...call) {
    files.forEach(takeIn);
    return { result: tasks.call(...call), files: changedFiles() };
  },
};

const plain = (value) => value?.toJs?.({ create_pyproxies: false, dict_converter: Object.fromEntries }) ?? value;

onmessage = async ({ data: { id, task, values } }) => {
  try {
    postMessage({ id, result: await tasks[task](...values) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};

// Pyodide only warns of WebAssembly that the browser cannot run, and would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch((error) => postMessage({ error: String(error) }));
