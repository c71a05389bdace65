// Chooses the game that a card shows: by tabs, or from a list if there are many.

import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { FEW_GAMES } from "./games.js";
import { tabs } from "./list.js";

export function gameChooser(games, shown, show) {
  const options = games.map(({ id, name }) => [id, name]);
  if (games.length <= FEW_GAMES) return tabs(options, shown, show);
  return h(
    "select",
    { "aria-label": _("Game"), onchange: ({ target }) => show(target.value) },
    options.map(([id, name]) => h("option", { value: id, selected: id === shown }, name)),
  );
}
