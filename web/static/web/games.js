// The games that this client can draw. Nothing outside their folders asks which one a match is.

import { flotylla } from "./flotylla/game.js";
import { kod } from "./kod/game.js";
import { openDialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { button } from "./ui/forms.js";
import { icon } from "./ui/icons.js";
import { _ } from "./ui/text.js";

export const GAMES = { FLOTYLLA: flotylla, KOD: kod };

/** What the games select of a match's `rules`, `view` or `review`. */
export const ofEachGame = (part) =>
  Object.values(GAMES)
    .map((game) => game.fields[part])
    .join(" ");

/** How these rules differ from the standard ones, in words. */
export function houseRulesOf(game, rules) {
  return game.variants.filter(({ rule, value }) => rules[rule] === value).map(({ label }) => label);
}

/** Without `rules`, it teaches the standard game. */
export function howToPlayButton(game, rules = {}) {
  const step = ([picture, ...sentences]) =>
    h("li", picture, h("p", sentences.filter(Boolean).join(" ")));
  const open = () =>
    openDialog(
      _("How to play {game}", { game: game.name }),
      h("ol.lesson", game.lesson(rules).map(step)),
    );
  return button([icon("help"), _("How to play")], open, ".bare");
}
