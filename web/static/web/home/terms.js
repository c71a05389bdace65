// The fields that set a match up, and what the API calls their values.

import { me } from "../account/session.js";
import { randomBots } from "../games/about.js";
import { h, render } from "../ui/dom.js";
import { checkbox, choice, form, valuesOf } from "../ui/forms.js";
import { _, clockName } from "../ui/text.js";
import { houseRulesFrom } from "./house-rules.js";

export const CLOCKS = {
  quick: { initialSeconds: 300, incrementSeconds: 5 },
  steady: { perMoveSeconds: 120 },
  slow: { perMoveSeconds: 3 * 86_400 },
};

const LEVELS = [
  ["EASY", _("Easy")],
  ["MEDIUM", _("Medium")],
  ["HARD", _("Hard")],
];

/** Bots that play at random do so at every level, so only one is offered. */
export const levelsOf = (game) =>
  game.bots === "RANDOM" ? [["EASY", _("Plays at random")]] : LEVELS;

export const usualLevel = (game) => (game.bots === "RANDOM" ? "EASY" : "MEDIUM");

export function levelField(game, chosen = usualLevel(game)) {
  return randomBots(game)
    ? h("p.muted", randomBots(game))
    : choice(_("Level"), "level", LEVELS, chosen);
}

/** A form whose fields depend on each other. `fields` is given its values again at each change. */
export function changingForm(send, fields, initial = {}) {
  const onchange = ({ currentTarget, target }) =>
    render(currentTarget, fields(valuesOf(target.form)));
  return form(send, h("div.stack", { onchange }, fields(initial)));
}

export function clockField(chosen) {
  const options = Object.entries(CLOCKS).map(([name, clock]) => [name, clockName(clock)]);
  return choice(_("Clock"), "clock", options, chosen);
}

/** Only accounts have ratings. `values` are those chosen so far. */
export function unratedField(game, values) {
  if (me?.isGuest !== false) return null;
  if (game.whyUnrated) return h("p.muted", whyUnrated(game));
  const input = { name: "isUnrated", checked: "isUnrated" in values };
  return checkbox(_("Unrated: it changes nobody's rating"), input);
}

export const whyUnrated = (game) =>
  game.whyUnrated && `${_("It has no ratings.")} ${game.whyUnrated}`;

export function termsFrom(game, values) {
  return {
    game: game.id,
    clock: CLOCKS[values.clock],
    isRated: values.isUnrated ? false : undefined,
    ...houseRulesFrom(game, values),
  };
}
