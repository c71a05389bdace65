// A player's profile: their record in each game, their rating's graph, and their matches.

import { me } from "../account/session.js";
import { query } from "../api/http.js";
import { PERSON, scoreInWords } from "../friends/relations.js";
import { gameOf, readGames } from "../games/catalogue.js";
import { CHALLENGES, challenges } from "../home/challenges.js";
import { keepFresh } from "../home/freshness.js";
import { loadMainBoards } from "../home/games.js";
import { gameChooser } from "../home/game-chooser.js";
import { badge, entry, list, pager } from "../home/list.js";
import { linked, MATCH_LINE, resultBadge } from "../home/match-line.js";
import { h, render } from "../ui/dom.js";
import { idInAddress } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { nameInLine, ratingLabel } from "../ui/players.js";
import { keepingFocus, main, setTitle, showDeadEnd, startPage } from "../ui/shell.js";
import { _ } from "../ui/text.js";
import { ratingGraph } from "./graph.js";
import { heading } from "./heading.js";

const PROFILE = `query ($id: ID, $isSignedIn: Boolean!, $after: String) {
  player: findPlayer(id: $id) {
    ${PERSON} botLevel isBlocked createdAt
    statistics { game rating isProvisional rank played won drawn lost }
    playing: matches(status: ACTIVE, first: 5) { nodes { ${MATCH_LINE} } }
    finished: matches(status: FINISHED, first: 10, after: $after) {
      nodes { ${MATCH_LINE} }
      pageInfo { hasNextPage endCursor }
    }
  }
  ... @include(if: $isSignedIn) { ${CHALLENGES} }
}`;
const HISTORY = `query ($id: ID, $game: Game!) {
  findPlayer(id: $id) { ratingHistory(game: $game) { rating change at matchId } }
}`;

const id = idInAddress();
let profile;
let read;
/** `turned` has a cursor for each page of matches turned, and `game` is the graph's. */
let extent = { turned: [], game: null };

startPage(async () => {
  await readGames();
  await loadMainBoards();
  read = keepFresh(ask, (latest) => {
    profile = latest;
    draw();
  });
  await read();
});

function turnTo(changes) {
  extent = { ...extent, ...changes };
  return read();
}

async function ask() {
  const { turned, game } = extent;
  const found = await query(PROFILE, { id, isSignedIn: me !== null, after: turned.at(-1) });
  const rated = found.player?.statistics.filter(({ rating }) => rating !== null) ?? [];
  const [mostPlayed] = [...rated].sort((one, other) => other.played - one.played);
  const record = rated.find((each) => each.game === game) ?? mostPlayed;
  return { ...found, turned, rated, graph: record && (await graphOf(record)) };
}

/** It is read again only when another match has ended. */
async function graphOf({ game, played, rating }) {
  const version = [game, played, rating].join();
  if (profile?.graph?.version === version) return profile.graph;
  const { findPlayer } = await query(HISTORY, { id, game });
  return { version, game, points: findPlayer?.ratingHistory ?? [] };
}

function draw() {
  const { player } = profile;
  if (!player) {
    return showDeadEnd(_("No such player"), _("The link is wrong, or the player has left."));
  }
  setTitle(nameInLine(player));
  const page = h(
    "div.lobby",
    h(
      "div.lists",
      h("div.stack", heading(profile, read, draw), ourChallenges(), statistics(), graph()),
      h("div.stack", matches()),
    ),
  );
  keepingFocus("h1", () => render(main, page));
}

function ourChallenges() {
  const isOurs = ({ challenger, opponent }) => [challenger.id, opponent.id].includes(id);
  const nodes = profile.myChallenges?.nodes.filter(isOurs) ?? [];
  return challenges({ myChallenges: { nodes } });
}

function statistics() {
  const line = ({ game, played, won, drawn, lost, rank, ...rated }) =>
    entry(
      {
        id: game,
        game: gameOf(game),
        title: gameOf(game).name,
        detail: scoreInWords({ wins: won, draws: drawn, losses: lost }),
      },
      rank && h("p.place", ratingLabel(rated), h("span.muted", _("Rank {rank}", { rank }))),
    );
  const entries = profile.player.statistics.filter(({ played, rank }) => played || rank).map(line);
  return entries.length > 0 && list({ title: _("Record"), entries });
}

function graph() {
  if (!profile.graph) return null;
  const { game, points } = profile.graph;
  const games = profile.rated.map((record) => gameOf(record.game));
  const show = (chosen) => attempt(() => turnTo({ game: chosen }));
  return h(
    "section.card.list",
    { "aria-label": _("Rating") },
    h(
      "div.row.spread",
      h("h2", _("Rating")),
      games.length > 1 ? gameChooser(games, game, show) : h("span.muted", gameOf(game).name),
    ),
    points.length > 0
      ? ratingGraph(points)
      : h("p.muted", _("The rated matches were all private.")),
  );
}

function matches() {
  const { player, turned } = profile;
  function line(match) {
    const seat = match.seats.find((each) => each.player?.id === player.id);
    return entry(linked(match, seat.index), resultBadge(seat) || badge(_("In play"), true));
  }
  const playing = turned.length > 0 ? [] : player.playing.nodes;
  return list(
    {
      title: _("Matches"),
      entries: [...playing, ...player.finished.nodes].map(line),
      empty: _("No matches to show."),
    },
    pager(player.finished, turned, (next) => turnTo({ turned: next })),
  );
}
