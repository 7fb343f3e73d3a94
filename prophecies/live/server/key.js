// A link holds its key after the "#", which a browser sends to nobody. Here it goes into a form.

function enter() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  history.replaceState(null, "", location.pathname + location.search);
  const form = Object.assign(document.createElement("form"), { method: "post", action: location.pathname });
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "key", value: key }));
  document.body.replaceChildren(form);
  window.isLeaving = true;
  form.submit();
}

addEventListener("hashchange", enter);
enter();
