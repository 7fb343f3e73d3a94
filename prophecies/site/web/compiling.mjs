// Runs the Python file that is named, in the Pyodide of the current folder, on ./archives.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const python = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/archives", "archives");
python.runPython(readFileSync(process.argv[2], "utf8"));
