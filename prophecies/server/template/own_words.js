// Keeps a template's own words in the viewer's language. own_words.py gives `words` and `told`, and prepends languages.js.

const offered = (wishes) => wishes.map((wish) => wish.split("-")[0].toLowerCase()).find((each) => Object.hasOwn(words, each));
let code = told || offered([...chosenLanguages(), ...navigator.languages, "en"]);

// An element names its text in `data-said`, and its label and tooltip likewise.
window.sayOwnWords = () => {
  for (const [mark, part] of [["data-said", "textContent"], ["data-said-label", "ariaLabel"], ["data-said-title", "title"]]) {
    for (const el of document.querySelectorAll(`[${mark}]`)) el[part] = words[code][el.getAttribute(mark)] ?? "";
  }
};

function speak(chosen) {
  const [page, menu] = [document.documentElement, document.getElementById("page-languages")];
  page.lang = code = chosen;
  page.style.setProperty("--loading", JSON.stringify(words[code].loading));
  sayOwnWords();
  if (!menu) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.innerHTML = words[code].menu;
  if (hadFocus) menu.querySelector("summary").focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const chosen = event.target.closest("#page-languages a")?.dataset.arg;
  if (!chosen) return;
  event.preventDefault();
  rememberLanguage(chosen);
  dispatchEvent(new CustomEvent("prophecies-language", { detail: chosen }));
});
addEventListener("prophecies-language", ({ detail }) => speak(detail));
addEventListener("DOMContentLoaded", () => speak(code));
if (new URLSearchParams(location.search).has("lang") && offered(chosenLanguages())) rememberLanguage(code);
speak(code);
