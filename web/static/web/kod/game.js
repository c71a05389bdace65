// What the rest of the client needs to know of Kod.

import { isolate } from "../ui/players.js";
import { _, ngettext } from "../ui/text.js";
import { cover, emblem, lesson } from "./lesson.js";
import { Table } from "./table.js";
import { isBlunder, remark, spell, sumUp, tell } from "./words.js";

export const kod = {
  id: "KOD",
  name: "Kod",
  tagline: _("Marbles for two to four. Build the pattern on your secret card."),
  seatCounts: [2, 3, 4],
  allowsDraws: true,
  variants: [
    { rule: "mustClaim", value: true, label: _("Only a claim wins") },
    { rule: "allowMirror", value: true, label: _("Mirror images count") },
    { rule: "diagonalsSpoil", value: true, label: _("Corners spoil a code too") },
    { rule: "swapBansBoth", value: false, label: _("A swap bans only the new colour") },
  ],
  fields: {
    rules: `... on KodRules {
      mustClaim allowMirror diagonalsSpoil swapBansBoth moveLimit deck { name }
    }`,
    view: `... on KodView {
      rows banned winningCells supply { color count } cards { pattern forbidden }
    }`,
    review: "... on KodMoveReview { number seat missedWin leftOpen }",
  },
  Table,
  cover,
  emblem,
  lesson,
  tell,
  spell,
  remark,
  isBlunder,
  sumUp,

  otherTerms: ({ moveLimit, deck }) => [
    deck.name !== "standard" && _("Deck: {name}", { name: isolate(deck.name) }),
    ngettext("Draw after {count} move", "Draw after {count} moves", moveLimit),
  ],

  callToMove: () => _("Your turn"),

  /** The secret is the card that is shown. */
  bearsOut({ match }, seat, secret) {
    const card = match.view.cards[seat];
    return secret === `${card?.pattern.join("/")} ${card?.forbidden}`;
  },
};
