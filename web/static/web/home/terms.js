// The fields that set a match up, and what the API calls their values.

import { me } from "../account/session.js";
import { h, render } from "../ui/dom.js";
import { checkbox, choice, form, valuesOf } from "../ui/forms.js";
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

/** The names of each game's decks, the standard one first. */
let decks = {};

export function noteDecks(games) {
  decks = Object.fromEntries(games.map((some) => [some.game, some.decks.map(({ name }) => name)]));
}

/** A form whose fields depend on each other. `fields` is given its values again at each change. */
export function changingForm(send, fields) {
  const onchange = ({ currentTarget, target }) =>
    render(currentTarget, fields(valuesOf(target.form)));
  return form(send, h("div.stack", { onchange }, fields({})));
}

export function clockField(chosen) {
  const options = Object.entries(CLOCKS).map(([name, clock]) => [name, clockName(clock)]);
  return choice(_("Clock"), "clock", options, chosen);
}

/** Here and below, `values` are those chosen so far. */
export function deckField(game, values = {}) {
  const [standard, ...others] = decks[game.id];
  const option = (value, label) => h("option", { value, selected: value === values.deck }, label);
  const options = [option(standard, _("Standard")), others.map((name) => option(name, name))];
  return (
    others.length > 0 &&
    h("label.field", h("span", _("Deck")), h("select", { name: "deck" }, options))
  );
}

/** In words, unless it is the standard one. */
export function deckOf(game, { deck }) {
  return deck && deck.name !== decks[game.id][0] && _("Deck: {name}", deck);
}

/** Only accounts have ratings. */
export function unratedField(values = {}) {
  const input = { name: "isUnrated", checked: "isUnrated" in values };
  return me?.isGuest === false && checkbox(_("Unrated: it changes nobody's rating"), input);
}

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
  const props = game.variants.some(isChosen) ? { open: true } : {};
  return h(
    "details",
    { key: game.id, ...props },
    h("summary", _("House rules")),
    game.variants.map(box),
  );
}

export function termsFrom(game, values) {
  const chosen = game.variants.filter(({ rule }) => rule in values);
  const rules = Object.fromEntries(chosen.map(({ rule }) => [rule, JSON.parse(values[rule])]));
  return {
    game: game.id,
    clock: CLOCKS[values.clock],
    isRated: values.isUnrated ? false : undefined,
    [game.id.toLowerCase()]: { ...rules, deck: values.deck },
  };
}
