// Loads the site's parts, and starts a Python on them. `SITE` is prepended.

const RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"];

// One file holds each part as base64. A folder has it beside the page.
async function packedPart(name) {
  const { address } = SITE.parts[name];
  if (address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response.body;
  }
  const text = document.getElementById(`part ${name}`).textContent;
  return new Response(Uint8Array.fromBase64?.(text) ?? fromBase64(text)).body;
}

function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = letters.charCodeAt(n);
  return bytes;
}

// `arrived` is told how many more bytes have come.
async function part(name, arrived = () => {}) {
  const counted = new TransformStream({
    transform(chunk, next) {
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response((await packedPart(name)).pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

class Python {
  #worker = new Worker(SITE.worker, { type: "module" });
  #waiting = new Map();
  #asked = 0;
  #failure;
  heard = {}; // by name: what to do with the value of Python's `page.tell(name, value)`

  constructor() {
    this.#worker.onerror = (event) => this.stop(event.message ?? "The worker did not start.");
    this.#worker.onmessage = ({ data: { id, result, error, told, value } }) => {
      if (told) return this.heard[told](value);
      if (!id) return this.stop(error);
      const { resolve, reject } = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) reject(new Error(error));
      else resolve(result);
    };
  }

  // `archives` are parts, which are unpacked where Python imports from.
  static async start(archives, arrived) {
    const python = new Python();
    const loaded = (names) => Promise.all(names.map(async (name) => [name, await part(name, arrived)]));
    const started = loaded(RUNTIME).then((files) => python.#ask("start", [Object.fromEntries(files)], files.map(([, bytes]) => bytes)));
    try {
      const [files] = await Promise.all([loaded(archives), started]);
      for (const [, bytes] of files) await python.unpack(bytes);
    } catch (error) {
      python.stop(error.message);
      throw error;
    }
    return python;
  }

  unpack(archive) {
    return this.#ask("unpack", [archive], [archive]);
  }

  // `name` is "module:function". Bytes reach it as a memoryview.
  call(name, ...values) {
    return this.#ask("call", [name, ...values]);
  }

  callOnFiles(files, name, ...values) {
    return this.#ask("callOnFiles", [files, name, ...values]);
  }

  stop(reason = "Python was stopped.") {
    this.#worker.terminate();
    this.#failure ??= new Error(reason);
    for (const { reject } of this.#waiting.values()) reject(this.#failure);
    this.#waiting.clear();
  }

  #ask(task, values, handedOver = []) {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = ++this.#asked;
    this.#worker.postMessage({ id, task, values }, handedOver);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}
