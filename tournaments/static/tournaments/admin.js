// Small comforts for the organiser's pages. Every form also works without them.

const LARGEST_UPLOAD = 2_000_000;

// Keeps a game's typed points, picked winner and ticked prizes in agreement.
function watchGame(game) {
  const all = (selector) => [...game.querySelectorAll(selector)];
  const [outcomes, ticks, scores] = ["radio", "checkbox", "number"].map((type) => all(`[type=${type}]`));
  const most = game.querySelector("[data-max-points]")?.dataset.maxPoints;
  const clear = game.querySelector("[data-clear]");
  const untick = (boxes) => boxes.forEach((box) => (box.checked = false));
  const write = (...values) => scores.forEach((score, side) => (score.value = values[side] ?? ""));
  const offerToClear = () => {
    if (clear) clear.hidden = !all(":checked").length && !scores.some((score) => score.value);
  };

  function followPicks(changed) {
    const outcome = outcomes.find((radio) => radio.checked)?.value;
    const ticked = ticks.reduce((sum, box) => sum + (box.checked ? Number(box.dataset.points) : 0), 0);
    const typed = scores.map((score) => score.value).find((value) => value && value !== most);
    const loser = ticked || ticks.includes(changed) ? ticked : (typed ?? 0);
    if (outcome === "first") write(most, loser);
    else if (outcome === "second") write(loser, most);
    else if (outcome) {
      write();
      untick(ticks);
    }
  }

  function followTyping() {
    const [first, second] = scores.map((score) => score.value === most);
    const winner = first === second ? null : first ? "first" : "second";
    untick(ticks);
    outcomes.forEach((radio) => (radio.checked = radio.value === winner));
  }

  game.addEventListener("input", ({ target }) => {
    if (scores.includes(target)) followTyping();
    else if (target.type !== "text") followPicks(target);
    offerToClear();
  });
  scores.forEach((score) => score.addEventListener("focus", () => score.select()));
  clear?.addEventListener("click", () => {
    untick([...outcomes, ...ticks]);
    write();
    offerToClear();
  });
  offerToClear();
}

// At a table of three or four: nobody is both at the top and absent, and several at the top draw.
function watchTable(game) {
  const seats = game.querySelector(".seats");
  const clear = game.querySelector("[data-clear]");
  const inputs = (within) => [...within.querySelectorAll("input:not([type=hidden], [type=text])")];
  const isFilled = (input) => (input.type === "number" ? input.value : input.checked);
  const empty = (input) => (input.type === "number" ? (input.value = "") : (input.checked = false));

  function show() {
    const areSeveral = seats.querySelectorAll("[data-top]:checked").length > 1;
    const isDraw = "severalDraw" in seats.dataset ? areSeveral : seats.querySelector("[data-draw]")?.checked;
    seats.classList.toggle("drawn", Boolean(isDraw));
    if (clear) clear.hidden = !inputs(game).some(isFilled);
  }

  game.addEventListener("input", ({ target }) => {
    if (target.type === "text") return;
    const excluded = target.type === "radio" ? seats : target.closest(".seat");
    if (excluded && isFilled(target)) inputs(excluded).filter((input) => input !== target).forEach(empty);
    if (target.type !== "radio") game.querySelectorAll("[type=radio]").forEach(empty);
    show();
  });
  clear?.addEventListener("click", () => {
    inputs(game).forEach(empty);
    show();
  });
  show();
}

// `data-when="place=online game=GO|NIM"` shows a part of a form only while those choices are made.
// A fieldset is not sent while it is hidden.
function watchCondition(part) {
  const form = part.closest("form");
  const conditions = part.dataset.when.split(" ").map((condition) => condition.split("="));
  const holds = ([name, values]) => values.split("|").includes(form.elements[name].value);
  const update = () => (part.hidden = part.disabled = !conditions.every(holds));
  form.addEventListener("change", update);
  update();
}

// Narrows a list of boxes to tick. What is ticked stays in sight.
function watchFilter(input) {
  const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l");
  const rows = [...input.form.querySelectorAll(".ticks label")];
  input.hidden = false;
  input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  input.addEventListener("input", () => {
    const wanted = plain(input.value.trim());
    for (const row of rows) row.hidden = !row.control.checked && !plain(row.textContent).includes(wanted);
  });
}

// A link that leads out of a form and back takes along the fields that `data-carries` names.
function carryFields(link) {
  const form = link.closest("form");
  const update = () => {
    const filled = new FormData(form);
    const fields = link.dataset.carries.split(" ").map((name) => [name, filled.get(name) ?? ""]);
    link.search = new URLSearchParams(fields);
  };
  form.addEventListener("input", update);
  link.addEventListener("click", update);
}

function warnOfUnsaved(form) {
  const warn = (event) => form.querySelector("[data-clear]:not([hidden])") && event.preventDefault();
  window.addEventListener("beforeunload", warn);
  form.addEventListener("submit", () => window.removeEventListener("beforeunload", warn));
}

function watchUpload(input) {
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > LARGEST_UPLOAD ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

for (const game of document.querySelectorAll(".st .game")) {
  (game.querySelector(".seats") ? watchTable : watchGame)(game);
}
document.querySelectorAll("form:has([data-clear])").forEach(warnOfUnsaved);
document.querySelectorAll("[data-when]").forEach(watchCondition);
document.querySelectorAll("[data-carries]").forEach(carryFields);
document.querySelectorAll("[data-too-large]").forEach(watchUpload);
document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
document.querySelectorAll("[data-filter]").forEach(watchFilter);
// A form that comes back refused opens at its first problem, which on a phone may be screens down.
document.querySelector(".field.wrong")?.scrollIntoView({ block: "center" });
if (document.querySelector("[data-waiting]")) setTimeout(() => location.reload(), 3000);
