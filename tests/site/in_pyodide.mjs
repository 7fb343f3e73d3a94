// Prints, as JSON, what the tests' functions return in a site's Python. Its parts are in this folder.
import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONPATH: "/app" } });
for (const name of ["libraries", "prophecies", "numpy", "coach"]) {
  python.unpackArchive(new Uint8Array(readFileSync(`${name}.zip`)), "zip", { extractDir: "/app" });
}
python.mountNodeFS("/app/tests", fileURLToPath(new URL("..", import.meta.url)));
python.globals.set("names", python.toPy(process.argv.slice(2)));
const found = python.runPython(`
import importlib, json, pkgutil
importlib.invalidate_caches()
json.dumps([pkgutil.resolve_name(name)() for name in names])`);
console.log(found);
