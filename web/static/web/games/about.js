// Presents a game: its pictures, its lesson, and its house rules in words.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { isolate, withNames } from "../ui/players.js";
import { _, number } from "../ui/text.js";

const TINTS = 6;

/** A game with no pictures, or whose board is not loaded, is known by its initials. */
function monogram({ id, name }) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [id];
  const initials = [words[0], ...words.slice(1).slice(-1)].map(([letter]) => letter);
  const tint = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TINTS;
  return h(`span.monogram.tint-${tint}`, { "aria-hidden": true, "data-text": initials.join("") });
}

export const emblem = (game) =>
  h("span.emblem", game.board.ask("emblem", (draw) => draw()) ?? monogram(game));

export const cover = (game) =>
  h("div.cover", game.board.ask("cover", (draw) => draw()) ?? monogram(game));

export const randomBots = (game) => game.bots === "RANDOM" && _("Bots play this game at random.");

/** What sets these rules apart from the standard ones, as a list of phrases. */
export function houseRulesOf(game, rules) {
  const differs = ({ name }) => JSON.stringify(rules[name]) !== JSON.stringify(game.defaults[name]);
  return (
    game.board.ask("terms", (terms) => terms(rules).filter(Boolean)) ??
    game.houseRules.filter(differs).map((rule) => phrase(rule, rules[rule.name]))
  );
}

function phrase({ label, choices }, value) {
  function word(item) {
    if (typeof item === "boolean") return item ? _("yes") : _("no");
    const choice = choices.find((some) => some.value === String(item));
    return choice?.label ?? (typeof item === "number" ? number(item) : isolate(item));
  }
  const words = [value ?? []].flat().map(word).join(", ");
  return value === true ? label : `${label}: ${words || _("none")}`;
}

/** The game's summary stands in for a lesson that cannot be shown. */
export function howToPlayButton(game, rules = game.defaults) {
  const step = ([picture, ...sentences]) =>
    h("li", h("div", picture), h("p", withNames(sentences.filter(Boolean).join(" "))));
  const open = () =>
    openDialog(
      _("How to play {game}", { game: game.name }),
      game.board.ask("lesson", (lesson) => h("ol.lesson", lesson(rules).map(step))) ??
        h("p", game.summary),
    );
  return (
    Boolean(game.board.get("lesson")) && button([icon("help"), _("How to play")], open, ".bare")
  );
}
