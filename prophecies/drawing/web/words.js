// A script's own texts, in the viewer's language. script_words.py lists them.

const PHRASES = JSON.parse(document.getElementById("pp-words")?.textContent ?? "{}");
const said = (key, values = {}, phrases = PHRASES) => phrases[key]?.replace(/\{(\w+)\}/g, (_, name) => values[name]);
