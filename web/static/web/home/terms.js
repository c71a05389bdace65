// The fields that choose a clock and house rules, and what the API calls their values.

import { h } from "../ui/dom.js";
import { checkbox, choice } from "../ui/forms.js";
import { _, clockName } from "../ui/text.js";

const CLOCKS = {
  quick: { initialSeconds: 300, incrementSeconds: 5 },
  steady: { perMoveSeconds: 120 },
  slow: { perMoveSeconds: 3 * 86_400 },
};

export const LEVELS = [
  ["EASY", _("Easy")],
  ["MEDIUM", _("Medium")],
  ["HARD", _("Hard")],
];

export function clockField(chosen) {
  const options = Object.entries(CLOCKS).map(([name, clock]) => [name, clockName(clock)]);
  return choice(_("Clock"), "clock", options, chosen);
}

/** `values` are those of an earlier form, to go on from. */
export function houseRuleFields(game, values = {}) {
  // Two values of one rule exclude each other.
  function onchange({ target }) {
    for (const other of target.form.querySelectorAll(`[name=${target.name}]`)) {
      if (other !== target) other.checked = false;
    }
  }
  const isChosen = ({ rule, value }) => values[rule] === JSON.stringify(value);
  const box = ({ rule, value, label }) =>
    checkbox(label, {
      name: rule,
      value: JSON.stringify(value),
      checked: isChosen({ rule, value }),
      onchange,
    });
  const open = game.variants.some(isChosen);
  return h("details", { open }, h("summary", _("House rules")), game.variants.map(box));
}

export function termsFrom(game, values) {
  const chosen = game.variants.filter(({ rule }) => rule in values);
  const rules = Object.fromEntries(chosen.map(({ rule }) => [rule, JSON.parse(values[rule])]));
  return { game: game.id, clock: CLOCKS[values.clock], [game.id.toLowerCase()]: rules };
}
