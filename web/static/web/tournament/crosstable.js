// Everyone against everyone in a round robin or a group, by seed. Each score is seen from its row's side.

import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { matchPath } from "../ui/links.js";
import { _ } from "../ui/text.js";
import { groupName } from "./words.js";

export function crosstable(live) {
  const { format, groups } = live.tournament;
  if (format !== "ROUND_ROBIN") return null;
  return h(
    "section.card.crosstable",
    h("h2", { id: "crosstable" }, _("Crosstable")),
    live.tournament.crosstable
      ? h(
          "div.scrolling",
          { tabindex: 0, role: "region", "aria-labelledby": "crosstable" },
          groups
            ? Array.from({ length: groups }, (_nothing, n) => table(live, n + 1))
            : table(live),
        )
      : button(_("Show the crosstable"), () => live.showCrosstable()),
  );
}

function table(live, group = null) {
  const { crosstable, standings } = live.tournament;
  const standingOf = new Map(standings.map((standing) => [standing.entrant.id, standing]));
  const isIn = (_line, index) => live.who(crosstable[index].entrant).group === group;
  const lines = crosstable
    .filter(isIn)
    .map(({ entrant, cells }) => ({ ...standingOf.get(entrant.id), cells: cells.filter(isIn) }));
  const column = ({ entrant }) =>
    h(
      "th",
      { scope: "col", title: entrant.name },
      entrant.seed,
      h("span.unseen", " ", h("bdi", entrant.name)),
    );
  const cell = ({ games }) =>
    h(
      "td",
      { class: { self: !games.length } },
      games.map((some) => game(live, some)),
    );
  const row = ({ entrant, cells, points }) =>
    h(
      "tr",
      { class: { mine: live.isMe(entrant), gone: entrant.withdrawn } },
      h(
        "th.who",
        { scope: "row" },
        h(
          "div.player",
          h("span.muted", entrant.seed),
          h("bdi.name", entrant.name),
          live.who(entrant).isGuest && h("span.guest", _("guest")),
        ),
      ),
      cells.map(cell),
      h("td.total", points),
    );
  return h(
    "table",
    group && h("caption", groupName(group)),
    h(
      "thead",
      h(
        "tr",
        h("th.who", { scope: "col" }, _("Player")),
        lines.map(column),
        h("th", { scope: "col" }, _("Points")),
      ),
    ),
    h("tbody", lines.map(row)),
  );
}

function game(live, { status, points, opponentPoints, matchId }) {
  const counts = points !== null && status !== "VOID";
  const waiting = { PLAYING: _("live"), VOID: _("void") }[status] ?? "·";
  return h(
    matchId ? "a.outcome" : "span.outcome",
    {
      href: matchId && matchPath(matchId),
      class: { victor: counts && points > opponentPoints },
      title: status === "FORFEITED" ? _("forfeit") : null,
    },
    counts ? `${points}:${opponentPoints}` : waiting,
  );
}
