// The games that this client can draw. Nothing outside their folders asks which one a match is.

import { flotylla } from "./flotylla/game.js";
import { kod } from "./kod/game.js";
import { openDialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { button } from "./ui/forms.js";
import { icon } from "./ui/icons.js";
import { _ } from "./ui/text.js";

export const GAMES = { FLOTYLLA: flotylla, KOD: kod };

export function howToPlayButton(game) {
  const step = ([picture, words]) => h("li", picture, h("p", words));
  const open = () =>
    openDialog(
      _("How to play {game}", { game: game.name }),
      h("ol.lesson", game.lesson().map(step)),
    );
  return button([icon("help"), _("How to play")], open, ".bare");
}
