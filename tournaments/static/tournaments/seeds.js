// Keeps the seeds' numbers and the form in step with the rows, and moves a row without dragging.

function watchSeeds(form) {
  const list = form.querySelector("ol");
  const rows = () => [...list.querySelectorAll("[data-id]:not(.sortable-fallback)")];
  const order = () => rows().map((row) => row.dataset.id).join(" ");
  const opened = order();

  function renumber(moved) {
    rows().forEach((row, at) => (row.querySelector("input").value = at + 1));
    form.elements.order.value = order();
    const [name, number] = [moved.querySelector("bdi").textContent, moved.querySelector("input").value];
    form.querySelector("[role=status]").textContent = `${number}. ${name}`;
  }

  // The others move past it, as a row that is itself moved would lose the focus.
  function move(row, wanted) {
    const all = rows();
    const [from, to] = [all.indexOf(row), Math.max(0, Math.min(wanted, all.length - 1))];
    if (to < from) row.after(...all.slice(to, from));
    else row.before(...all.slice(from + 1, to + 1));
    renumber(row);
  }

  function followNumber(input) {
    const row = input.closest("li");
    move(row, /^\d+$/.test(input.value.trim()) ? input.value - 1 : rows().indexOf(row));
  }

  list.addEventListener("end", ({ item }) => renumber(item));
  list.addEventListener("focusin", ({ target }) => target.select?.());
  list.addEventListener("change", ({ target }) => target.matches("input") && followNumber(target));
  list.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const row = target.closest("li");
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
    if (target.matches("input") && key === "Enter") followNumber(target);
    else if (target.matches("button") && key in steps) move(row, rows().indexOf(row) + steps[key]);
    else return;
    event.preventDefault();
    row.scrollIntoView({ block: "nearest" });
  });

  const warn = (event) => order() !== opened && event.preventDefault();
  window.addEventListener("beforeunload", warn);
  form.addEventListener("submit", () => window.removeEventListener("beforeunload", warn));
}

document.querySelectorAll("form.seeding").forEach(watchSeeds);
