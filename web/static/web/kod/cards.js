// The code cards that the viewer may see. A card can be turned, as one would in the hand.

import { h } from "../ui/dom.js";
import { markedName } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { cellsIn, crossedBall, patternPicture } from "./pieces.js";
import { COLORS } from "./words.js";

const quarterTurns = new Map();

/** The viewer's own card, and then the others. */
export function cards(live, redraw) {
  const { view, mySeat, seats } = live.match;

  function card(seat) {
    const { pattern, forbidden } = view.cards[seat];
    const turns = quarterTurns.get(seat) ?? 0;
    const label = _("Pattern: {cells}. Press to turn it.", { cells: cellsIn(pattern).join(", ") });
    function onclick() {
      quarterTurns.set(seat, turns + 1);
      redraw();
    }
    return h(
      "section.card.code-card",
      h(
        "button",
        { "aria-label": label, title: _("Turn"), onclick },
        patternPicture(pattern, turns),
      ),
      h("h2.player", seat === mySeat ? _("Your card") : markedName(seats[seat].player)),
      h(
        "p.muted",
        crossedBall(forbidden),
        _("Any colour but {color}", { color: COLORS[forbidden] }),
      ),
    );
  }

  const others = [...view.cards.keys()].filter((seat) => view.cards[seat] && seat !== mySeat);
  return [mySeat !== null && card(mySeat), others.map(card)];
}
