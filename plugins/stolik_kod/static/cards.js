// The code cards that the viewer may see. A card can be turned, as one would in the hand.

import { _, el, playerName } from "/static/web/kit.js";
import { cellsIn, crossedBall, patternPicture } from "./pieces.js";
import { COLORS } from "./words.js";

const quarterTurns = new Map();

/** The viewer's own card, and then the others. */
export function cards(table) {
  const { view, mySeat, seats } = table.match;

  function card(seat) {
    const { pattern, forbidden } = view.cards[seat];
    const turns = quarterTurns.get(seat) ?? 0;
    const label = _("Pattern: {cells}. Press to turn it.", { cells: cellsIn(pattern).join(", ") });
    function onclick() {
      quarterTurns.set(seat, turns + 1);
      table.redraw();
    }
    return el(
      "section.card.code-card",
      el(
        "button",
        { "aria-label": label, title: _("Turn"), onclick },
        patternPicture(pattern, turns),
      ),
      el("h2.player", seat === mySeat ? _("Your card") : playerName(seats[seat].player)),
      el(
        "p.muted",
        crossedBall(forbidden),
        _("Any colour but {color}", { color: COLORS[forbidden] }),
      ),
    );
  }

  const others = [...view.cards.keys()].filter((seat) => view.cards[seat] && seat !== mySeat);
  return [mySeat !== null && card(mySeat), others.map(card)];
}
