// Keeps the preview of an entrant list in step with its choices. It also works without this.

function watchPreview(form) {
  const add = form.querySelector("[data-once-changed]");
  const uncount = () => (add.textContent = add.dataset.onceChanged);

  // The theme hides the page while it loads, which defeats `autofocus`.
  window.addEventListener("load", () => form.querySelector("[autofocus]")?.focus());

  form.addEventListener("change", ({ target }) => {
    if (target.matches("select")) {
      form.elements.changed.value = target.name;
      form.requestSubmit();
    } else if (target.type === "checkbox") uncount();
  });

  // Whoever types a name in a skipped row wants it taken.
  form.addEventListener("input", ({ target }) => {
    const tick = target.type === "text" && target.closest("li").querySelector("[name=take]");
    if (tick && !tick.checked && target.value) {
      tick.checked = true;
      uncount();
    }
  });
}

document.querySelectorAll("form.correcting").forEach(watchPreview);
