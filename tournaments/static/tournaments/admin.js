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

// `data-when="place=online"` shows a part of a form only while that choice is made.
function watchCondition(part) {
  const form = part.closest("form");
  const [name, value] = part.dataset.when.split("=");
  const update = () => (part.hidden = form.elements[name].value !== value);
  form.addEventListener("change", update);
  update();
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

document.querySelectorAll(".st .game").forEach(watchGame);
document.querySelectorAll("form:has([data-clear])").forEach(warnOfUnsaved);
document.querySelectorAll("[data-when]").forEach(watchCondition);
document.querySelectorAll("[data-too-large]").forEach(watchUpload);
document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
