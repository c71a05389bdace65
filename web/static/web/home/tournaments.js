// The lobby's tournaments, and setting up a new one.

import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate, newKey } from "../api/http.js";
import { GAMES } from "../games.js";
import { entrantCount, STATUSES } from "../tournament/words.js";
import { openDialog } from "../ui/dialog.js";
import { button, checkbox, choice, field, form, submit } from "../ui/forms.js";
import { tournamentPath } from "../ui/links.js";
import { _, dotted } from "../ui/text.js";
import { badge, entry, list } from "./list.js";
import { clockField, termsFrom } from "./terms.js";

const isOn = ({ status }) => !["FINISHED", "CANCELLED"].includes(status);

export function tournaments({ tournaments, myTournaments }) {
  const all = [...(myTournaments?.nodes ?? []), ...tournaments.nodes];
  const distinct = [...new Map(all.map((tournament) => [tournament.id, tournament])).values()];
  return list({
    title: _("Tournaments"),
    control: button(_("New tournament"), openNewTournament, ".small"),
    entries: distinct.sort((a, b) => isOn(b) - isOn(a)).map(line),
    empty: _("No tournaments yet."),
  });
}

function line(tournament) {
  const { id, name, status } = tournament;
  const game = GAMES[tournament.game];
  const detail = dotted(game.name, entrantCount(tournament.entrantCount));
  return entry(
    { id, game, title: name, detail, href: tournamentPath(id) },
    badge(STATUSES[status], isOn(tournament)),
  );
}

function openNewTournament() {
  const games = Object.values(GAMES).map(({ id, name }) => [id, name]);
  openDialog(
    _("New tournament"),
    form(
      create,
      field(_("Tournament name"), {
        name: "title",
        required: true,
        maxlength: 100,
        autofocus: true,
      }),
      choice(_("Game"), "game", games, games[0][0]),
      clockField("quick"),
      checkbox(_("Private: only for those who have its link"), { name: "isPrivate" }),
      submit(_("Create the tournament")),
    ),
  );
}

async function create(values) {
  await ensurePlayer();
  const setup = { name: values.title, isPrivate: "isPrivate" in values };
  const { tournament } = await mutate(
    `mutation ($input: TournamentInput!, $key: String) {
      createTournament(input: $input, key: $key) { tournament { id inviteCode } ${ERROR} }
    }`,
    { input: { ...termsFrom(GAMES[values.game], values), ...setup }, key: newKey() },
  );
  location.assign(tournamentPath(tournament.id, tournament.inviteCode));
}
