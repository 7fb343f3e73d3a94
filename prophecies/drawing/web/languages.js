// The language menu, on any kind of page. The server reads the cookie.

const LANGUAGE_COOKIE = "prophecies-language";

function rememberLanguage(code) {
  document.cookie = `${LANGUAGE_COOKIE}=${code}; path=/; max-age=31536000; SameSite=Lax`;
  dropLanguageFromAddress();
}

function chosenLanguages() {
  const kept = document.cookie.match(`(?:^|; )${LANGUAGE_COOKIE}=([^;]*)`)?.[1];
  return [new URLSearchParams(location.search).get("lang"), kept].filter(Boolean);
}

// Once an address has made its choice, a reload or Back must not make it again.
function dropLanguageFromAddress() {
  const address = new URL(location);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
}

function closeLanguageMenus(isToClose = () => true) {
  for (const menu of [...document.querySelectorAll(".pp-languages[open]")].filter(isToClose)) {
    if (menu.contains(document.activeElement)) menu.firstChild.focus({ preventScroll: true });
    menu.open = false;
  }
}

for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => closeLanguageMenus((menu) => target instanceof Node && !menu.contains(target)), { capture: true });
}
addEventListener("keydown", ({ key }) => key === "Escape" && closeLanguageMenus(), { capture: true });
