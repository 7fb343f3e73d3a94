// A reload starts Python anew. So the tab keeps a page's trail and what was typed, and hands them back.

class Keeping {
  // `send` takes a message to Python.
  constructor(page, send) {
    Object.assign(this, { page, send, kept: null, typed: {}, asked: null });
    page.addEventListener("input", ({ target }) => {
      if (!target.dataset.field) return;
      this.typed[target.dataset.field] = target.value;
      this.store();
    });
  }

  // Call this after each frame. Work is kept under a `name`, and holds only `at` one moment.
  // With no `trail` the work is out of sight, as behind a cover, and waits.
  follow(kept, answered) {
    const before = this.kept;
    this.kept = kept;
    if (!kept) return;
    const isNew = !before?.trail || before.name !== kept.name || before.at !== kept.at;
    const stored = isNew || !kept.trail ? this.stored() : null;
    if (isNew) this.asked = null;
    if (before?.name !== kept.name) this.typed = {};
    if (stored && !kept.trail) return;
    if (stored) {
      this.typed = stored.typed;
      if (JSON.stringify(stored.trail) === JSON.stringify(kept.trail)) this.fill();
      else {
        this.asked = answered;
        this.send({ name: "follow trail", trail: stored.trail, fields: stored.typed, answered });
      }
    } else if (this.asked !== null && this.asked !== answered) {
      this.asked = null;
      this.fill();
    }
    this.store();
  }

  fields() {
    return [...this.page.querySelectorAll("[data-field]")].filter(({ dataset }) => dataset.field in this.typed);
  }

  fill() {
    for (const field of this.fields()) {
      const text = this.typed[field.dataset.field];
      if (!field.options || [...field.options].some(({ value }) => value === text)) field.value = text;
    }
  }

  stored() {
    try {
      const stored = JSON.parse(sessionStorage.getItem(`prophecies ${this.kept.name}`));
      return stored?.at === this.kept.at ? stored : null;
    } catch {
      return null;
    }
  }

  store() {
    if (!this.kept || this.asked !== null) return;
    const { name, at, trail } = this.kept;
    const typed = (this.typed = Object.fromEntries(this.fields().map(({ dataset, value }) => [dataset.field, value])));
    try {
      sessionStorage.removeItem(`prophecies ${name}`); // first, so that nothing old outlasts a failure
      if (trail?.length || (trail && Object.keys(typed).length)) sessionStorage.setItem(`prophecies ${name}`, JSON.stringify({ at, trail, typed }));
    } catch {
      // A browser may forbid storage, or have no room. The page still works.
    }
  }
}
