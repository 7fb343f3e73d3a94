// Runs while the rest still loads. Any browser can read this, and one that cannot read the rest says so.

// The viewer's language, and all that is said in it without Python. shell.py lists those texts.
var Speech = (function () {
  var KEY = "prophecies-language";
  var IN_ADDRESS = /([?&])lang=([^&#]*)&?/;
  var texts = JSON.parse(document.getElementById("languages").textContent);
  var front = document.getElementById("front").lastChild;
  texts.en.front = front.innerHTML;

  // "de" serves for "de-AT".
  function offered(wish) {
    var tag = String(wish).toLowerCase().replace(/_/g, "-");
    var codes = Object.keys(texts);
    var known = codes.map(function (code) { return code.toLowerCase(); });
    return codes[known.indexOf(tag)] || codes[known.indexOf(tag.split("-")[0])];
  }

  function remembered(code) {
    try {
      if (code) localStorage.setItem(KEY, code);
      return localStorage.getItem(KEY);
    } catch (forbidden) {
      return null;
    }
  }

  function without(part) {
    return part.replace(IN_ADDRESS, "$1").replace(/[?&]$/, "");
  }

  // Once an address has made its choice, a reload or Back must not make it again.
  function asked() {
    var found = IN_ADDRESS.exec(location.hash) || IN_ADDRESS.exec(location.search);
    var code = found && offered(found[2]);
    if (code && remembered(code)) history.replaceState(history.state, "", location.href.split(/[?#]/)[0] + without(location.search) + without(location.hash));
    return code;
  }

  // The licences are long, so the page holds them once, and they are moved over.
  function showFront(html) {
    var licences = front.querySelector(".pp-licences pre");
    front.innerHTML = html;
    var gap = front.querySelector(".pp-licences pre");
    if (gap) gap.parentNode.replaceChild(licences, gap);
  }

  function show(code) {
    if (code !== self.now) showFront(texts[code].front);
    self.now = code;
    self.texts = texts[code];
    if (document.getElementById("front")) {
      document.documentElement.lang = code;
      document.title = self.texts.title;
    }
    [].forEach.call(document.querySelectorAll("#news > p, #starting > span"), function (line) {
      line.textContent = self.texts[line.id];
      line.lang = code;
    });
  }

  var before = remembered();
  var wishes = [asked(), before].concat(navigator.languages || navigator.language, "en").map(offered).filter(Boolean);
  var self = { now: "en", wishes: wishes, asked: asked, show: show, remember: remembered };
  show(wishes[0]);
  return self;
})();

(function () {
  function show(isFit) {
    document.getElementById("unfit").hidden = isFit;
    document.getElementById("starting").hidden = !isFit;
  }
  show(true);
  addEventListener("load", function () {
    if (!document.documentElement.dataset.prophecies) show(false);
  });
})();
