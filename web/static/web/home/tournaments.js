// The lobby's tournaments, and setting up a new one.

import { guestNameField } from "../account/dialogs.js";
import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { allGames, gameOf } from "../games/catalogue.js";
import { formatFields, formatFrom } from "../tournament/format-fields.js";
import { entrantCount, STATUSES } from "../tournament/words.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { button, checkbox, choice, field, select, submit } from "../ui/forms.js";
import { goTo } from "../ui/leaving.js";
import { tournamentPath } from "../ui/links.js";
import { isolate } from "../ui/players.js";
import { _, dotted } from "../ui/text.js";
import { FEW_GAMES } from "./games.js";
import { houseRuleFields } from "./house-rules.js";
import { badge, entry, list } from "./list.js";
import { ON, turnTo } from "./overview.js";
import { changingForm, clockField, termsFrom } from "./terms.js";

const MORE_AT_A_TIME = 20;
/** The API's largest page. */
const MOST = 100;

export function tournaments(overview) {
  const ofStatus = (field, statuses) => statuses.map((status) => overview[field + status]);
  const pages = [
    ...ofStatus("myTournaments", ON),
    ...ofStatus("tournaments", ON),
    overview.myTournaments,
    overview.tournamentsFINISHED,
  ].filter(Boolean);
  const all = pages.flatMap(({ nodes }) => nodes);
  const distinct = [...new Map(all.map((tournament) => [tournament.id, tournament])).values()];
  const wanted = overview.extent.tournaments;
  // Those that are over only fill the room that is left.
  const isKept = ({ status }, index) => index < wanted || ON.includes(status);
  const shown = distinct.filter(isKept);
  const hasMore = shown.length < distinct.length || pages.some((page) => page.pageInfo.hasNextPage);
  const more = () => turnTo({ tournaments: Math.min(wanted + MORE_AT_A_TIME, MOST) });
  return list(
    {
      title: _("Tournaments"),
      control: button(_("New tournament"), openNewTournament, ".small"),
      entries: shown.map(line),
      empty: _("No tournaments yet."),
    },
    hasMore && wanted < MOST && h("div.row.even.more", button(_("Show more"), more, ".bare.small")),
  );
}

function line({ id, name, status, ...tournament }) {
  const game = gameOf(tournament.game);
  const detail = dotted(game.name, entrantCount(tournament.entrantCount));
  return entry(
    { id, game, title: isolate(name), detail, href: tournamentPath(id) },
    badge(STATUSES[status], ON.includes(status)),
  );
}

function openNewTournament() {
  const games = allGames()
    .filter((game) => !game.whyNoTournaments)
    .map(({ id, name }) => [id, name]);
  const title = { name: "title", required: true, maxlength: 100, autofocus: true };
  const fields = ({ game = games[0][0], clock = "quick", ...values }) => [
    field(_("Tournament name"), title),
    guestNameField(),
    (games.length > FEW_GAMES ? select : choice)(_("Game"), "game", games, game),
    formatFields(gameOf(game), values),
    clockField(clock),
    checkbox(_("Private: only for those who have its link"), { name: "isPrivate" }),
    houseRuleFields(gameOf(game)),
    submit(_("Create the tournament")),
  ];
  openDialog(_("New tournament"), changingForm(create, fields));
}

async function create(values) {
  const terms = termsFrom(gameOf(values.game), values);
  await ensurePlayer(values.guestName);
  const setup = { name: values.title, isPrivate: "isPrivate" in values };
  const { tournament } = await mutate(
    `mutation ($input: TournamentInput!, $key: String) {
      createTournament(input: $input, key: $key) { tournament { id inviteCode } ${ERROR} }
    }`,
    { input: { ...terms, ...setup, ...formatFrom(gameOf(values.game), values) } },
  );
  goTo(tournamentPath(tournament.id, tournament.inviteCode));
}
