// A page with no Python behind it is loaded again in the language chosen. languages.js is prepended.

const TYPED = "prophecies typed";
const typedFields = () => [...document.querySelectorAll("form input[type=text]")];

addEventListener("click", (event) => {
  const code = event.target.closest(".pp-languages a")?.dataset.arg;
  if (!code || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const address = new URL(location);
  address.searchParams.set("lang", code);
  try {
    sessionStorage.setItem(TYPED, JSON.stringify(Object.fromEntries(typedFields().map(({ name, value }) => [name, value]))));
  } finally {
    location.replace(address);
  }
});

// A waiting page asks without reloading, which would close its menu.
async function waitFor({ waits, onward }) {
  for (let page = null; page === null || page.includes(`data-waits="${waits}"`); ) {
    await new Promise((done) => setTimeout(done, 2000));
    page = await fetch(onward, { cache: "no-store", redirect: "manual" }).then((answer) => answer.text()).catch(() => null);
  }
  location.replace(onward);
}

for (const wait of document.querySelectorAll("[data-waits]")) waitFor(wait.dataset);
dropLanguageFromAddress();
try {
  const typed = JSON.parse(sessionStorage.getItem(TYPED)) ?? {};
  sessionStorage.removeItem(TYPED);
  for (const field of typedFields()) field.value = typed[field.name] ?? field.value;
} catch {
  // A browser may forbid storage.
}
