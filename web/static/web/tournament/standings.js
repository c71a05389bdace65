// The table, with the reason for each place that the points do not explain.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted } from "../ui/text.js";
import { entrantName } from "./words.js";

export function champion(live) {
  const { winner } = live.tournament;
  if (!winner) return null;
  const words = _("{name} wins the tournament", { name: nameInLine(live.who(winner)) });
  return h("p.card.champion", icon("cup"), h("span", withNames(words)));
}

export function standings(live) {
  const { standings, roundCount, canOrganise } = live.tournament;
  const hasStarted = roundCount > 0;
  const title = hasStarted ? _("Standings") : _("Entrants");
  const column = (label, look = "") => h(`th${look}`, { scope: "col" }, label);

  function row({ rank, entrant, points, played, wins, explanation }) {
    const note = dotted(
      explanation ?? (entrant.withdrawn && _("Withdrawn")),
      canOrganise && entrant.isSwitchedOff && _("Staff have switched this player off."),
    );
    return h(
      "tr",
      { class: { mine: live.isMe(entrant), gone: entrant.withdrawn } },
      h("td.muted", hasStarted ? (rank ?? "–") : entrant.seed),
      h("th.who", { scope: "row" }, entrantName(live.who(entrant)), note && h("small.muted", note)),
      hasStarted && [h("td.muted", played), h("td.muted.wins", wins), h("td.total", points)],
    );
  }

  const columns = [
    column([
      h("span", { "aria-hidden": true }, "#"),
      h("span.unseen", hasStarted ? _("Place") : _("No.")),
    ]),
    column(_("Player"), ".who"),
    hasStarted && [column(_("Games")), column(_("Wins"), ".wins"), column(_("Points"))],
  ];
  return h(
    "section.card.standings",
    h("h2", title),
    standings.length
      ? h(
          "table",
          { "aria-label": title },
          h("thead", h("tr", columns)),
          h("tbody", standings.map(row)),
        )
      : h("p.muted", _("Nobody has entered yet.")),
  );
}
