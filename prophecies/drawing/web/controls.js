// Turns clicks and keys into actions. It knows no game: the HTML's data attributes say it all.

function listen(root, keysFrom, act, signal) {
  let [lastClick, clickedAt] = ["", 0];
  const on = (target, type, handler) => target.addEventListener(type, handler, { signal });

  on(root, "click", (event) => {
    const el = event.target.closest("[data-act]");
    if (!el || (el.href && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    // The second half of a double click must not land on whatever the first one put there.
    const name = `${el.dataset.act} ${el.dataset.arg}`;
    if (event.detail > 1 && name !== lastClick && event.timeStamp - clickedAt < 280) return;
    [lastClick, clickedAt] = [name, event.timeStamp];
    act(el.dataset.act, el.dataset.arg ?? "");
    setOff(root, el);
  });

  on(root, "input", ({ target }) => {
    if (target.dataset.change) act(target.dataset.change, target.value, { latestOnly: true });
  });

  on(keysFrom, "keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && target.matches("input[type=text]")) root.querySelector("[data-submit]")?.click();
    if (target.matches("input[type=text], textarea, select")) return;
    if (key === " " && target.matches("button, input[type=file]")) return;
    const group = target.closest("[data-group]");
    const way = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    const name = key.length > 1 && event.shiftKey ? `Shift+${key}` : key;
    const hot = [...root.querySelectorAll("[data-key]")].find((el) => el.dataset.key === name);
    if (group && way) {
      const buttons = [...group.querySelectorAll("button:enabled")];
      buttons.at((buttons.indexOf(target) + way) % buttons.length).focus();
    } else if (hot) hot.click();
    else if (key === "ArrowLeft" || key === "ArrowRight") root.querySelector("[data-focus]")?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
