// The table, with the reason for each place that the points do not explain.

import { h } from "../ui/dom.js";
import { select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { nameInLine, withNames } from "../ui/players.js";
import { _, dotted } from "../ui/text.js";
import { folded } from "./folding.js";
import { groupTables, whoGoesOn, withCut } from "./tables.js";
import { entrantName, groupName } from "./words.js";

const ROWS_SHOWN = 128;
const BUCHHOLZ = _("Buchholz is the sum of the opponents' points.");
const DASHED = _("A dashed line runs between entrants who are still level.");

export function champion(live) {
  const { winner } = live.tournament;
  if (!winner) return null;
  const words = _("{name} wins the tournament", { name: nameInLine(live.who(winner)) });
  return h("p.card.champion", icon("cup"), h("span", withNames(words)));
}

export function standings(live) {
  const { standings, groups, finalists, bracket, clubs } = live.tournament;
  const title = live.hasStarted ? _("Standings") : _("Entrants");
  const club = clubs.find((each) => isSameClub(each, live.choices.club));
  const hasGroups = live.hasStarted && Boolean(groups) && !club;
  const inGroups = hasGroups && (!bracket.length || Boolean(live.choices.inGroups));
  const hasCut = live.hasStarted && Boolean(finalists) && !club && (inGroups || !groups);

  function oneTable() {
    const all = hasCut ? withCut(live.tournament, standings) : standings;
    const chosen = club ? all.filter(({ entrant }) => isSameClub(club, entrant.club)) : all;
    const isMine = ({ entrant }) => live.isMe(entrant);
    const [rows, more] = folded(live, "allStandings", chosen, ROWS_SHOWN, isMine);
    return [table(live, club ?? title, rows, { inClub: Boolean(club) }), more];
  }
  const ofGroup = ({ group, rows }) => table(live, groupName(group), rows, { inGroup: true });
  const tab = (label, isForGroups) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": inGroups === isForGroups,
        onclick: () => live.choose({ inGroups: isForGroups }),
      },
      label,
    );

  return h(
    "section.card.standings",
    h("h2", title),
    clubs.length > 0 && clubFilter(live, club),
    hasGroups &&
      bracket.length > 0 &&
      h("div.tabs", tab(_("Overall"), false), tab(_("Groups"), true)),
    standings.length
      ? h("div", inGroups ? groupTables(live.tournament).map(ofGroup) : oneTable())
      : h("p.muted", _("Nobody has entered yet.")),
    live.hasStarted && live.tournament.format === "SWISS" && h("p.muted.footnote", BUCHHOLZ),
    hasCut && h("p.muted.footnote", whoGoesOn(live.tournament), " ", !bracket.length && DASHED),
  );
}

/** As on the server, "5a" and "5A" are one club. */
function isSameClub(one, other) {
  const fold = (club) => club.normalize("NFKC").toUpperCase().toLowerCase();
  return Boolean(other) && fold(one) === fold(other);
}

function clubFilter(live, chosen = "") {
  const { clubs } = live.tournament;
  const options = [["", _("All clubs and classes")], ...clubs.map((club) => [club, club])];
  // A browser keeps the chosen option's place, so another list of clubs needs a new field.
  return h(
    "div.filter",
    { key: clubs.join("\n"), onchange: ({ target }) => live.choose({ club: target.value }) },
    select(_("Club or class"), "club", options, chosen),
  );
}

function table(live, title, rows, { inClub, inGroup }) {
  const { format, canOrganise } = live.tournament;
  const { hasStarted } = live;
  const isSwiss = format === "SWISS";
  const column = (label, look = "") => h(`th${look}`, { scope: "col" }, label);
  const games = isSwiss || inClub ? ".spare" : "";

  function row({ entrant, explanation, isAboveCut, isUnsure, ...standing }) {
    const note = dotted(
      explanation ?? (entrant.withdrawn && _("Withdrawn")),
      canOrganise && entrant.isSwitchedOff && _("Staff have switched this player off."),
    );
    const rank = inClub ? standing.clubRank : standing.rank;
    return h(
      "tr",
      {
        class: {
          mine: live.isMe(entrant),
          gone: entrant.withdrawn,
          cut: isAboveCut,
          unsure: isUnsure,
        },
      },
      h("td.muted", hasStarted ? (rank ?? "–") : entrant.seed),
      h(
        "th.who",
        { scope: "row" },
        entrantName(inClub ? { ...live.who(entrant), club: null } : live.who(entrant)),
        note && h("small.muted", note),
        isAboveCut && h("span.unseen", " ", _("The line for the finals is under this row.")),
      ),
      hasStarted && [
        inClub && h("td.muted", standing.rank ?? "–"),
        h(`td.muted${games}`, standing.played),
        h("td.muted.spare", standing.wins),
        isSwiss && h("td.muted", standing.buchholz),
        h("td.total", standing.points),
      ],
    );
  }

  const columns = [
    column([
      h("span", { "aria-hidden": true }, "#"),
      h("span.unseen", hasStarted ? _("Place") : _("No.")),
    ]),
    column(_("Player"), ".who"),
    hasStarted && [
      inClub && column(_("Overall")),
      column(_("Games"), games),
      column(_("Wins"), ".spare"),
      isSwiss && column(_("Buchholz")),
      column(_("Points")),
    ],
  ];
  return [
    inGroup && h("h3", title),
    h("table", { "aria-label": title }, h("thead", h("tr", columns)), h("tbody", rows.map(row))),
  ];
}
