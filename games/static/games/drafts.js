// Keeps what is typed into a form, so that an ended session or a failed request loses none of it.
// A form takes part by holding a `data-draft` notice. With "sent", only what was sent and never
// answered comes back. With "typed", so does what was left behind by going to another page.
(() => {
  const keyOf = (address) => `draft ${new URL(address).pathname}`;
  const key = keyOf(location.href);
  const read = (name) => JSON.parse(sessionStorage.getItem(name));
  const isBox = (field) => field.type === "radio" || field.type === "checkbox";
  const fieldsOf = (form) =>
    [...form.querySelectorAll("input[name]:not([type=file]), select[name], textarea[name]")].filter(
      (field) => field.name !== "csrfmiddlewaretoken",
    );

  function valuesOf(form) {
    const values = {};
    for (const field of fieldsOf(form)) {
      values[field.name] ??= [];
      if (!isBox(field) || field.checked) values[field.name].push(field.value);
    }
    return values;
  }

  function restore(form, values, notice) {
    const fields = fieldsOf(form).filter((field) => field.name in values);
    const property = (field) => (isBox(field) ? "checked" : "value");
    const kept = (field) => (isBox(field) ? values[field.name].includes(field.value) : values[field.name][0]);
    const changed = fields.filter((field) => field[property(field)] !== kept(field));
    if (changed.every((field) => field.type === "hidden")) return;
    // Hidden fields too, as they tell the server what the typist had seen.
    for (const field of changed) field[property(field)] = kept(field);
    for (const field of changed) field.closest("details")?.setAttribute("open", "");
    notice.hidden = false;
  }

  function start() {
    // The sign-in and error pages do not load this script, so the form that led here was answered.
    const previous = document.referrer && keyOf(document.referrer);
    const isAnswer = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    if (previous && isAnswer && read(previous)?.isSent) sessionStorage.removeItem(previous);

    for (const notice of document.querySelectorAll("[data-draft]")) {
      const form = notice.closest("form");
      const keep = (isSent) => sessionStorage.setItem(key, JSON.stringify({ isSent, values: valuesOf(form) }));
      const draft = read(key);
      sessionStorage.removeItem(key);
      if (draft) restore(form, draft.values, notice);
      form.addEventListener("submit", () => keep(true));
      if (notice.dataset.draft !== "typed") continue;
      // Listening on the form comes after the scripts that fill one field from another.
      form.addEventListener("input", () => keep(false));
      form.addEventListener("click", ({ target }) => target.type === "button" && keep(false));
      keep(false);
    }
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
