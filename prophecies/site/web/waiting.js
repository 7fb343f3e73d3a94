// Runs while the rest still loads. Any browser can read this, and one that cannot read the rest says so.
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
