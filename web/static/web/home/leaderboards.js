// The best players of each game, those around the viewer, and the viewer's friends.

import { me } from "../account/session.js";
import { allGames } from "../games/catalogue.js";
import { h } from "../ui/dom.js";
import { profilePath } from "../ui/links.js";
import { attempt } from "../ui/notices.js";
import { ratingLabel } from "../ui/players.js";
import { _ } from "../ui/text.js";
import { gameChooser } from "./game-chooser.js";
import { list, tabs } from "./list.js";
import { turnTo } from "./overview.js";

const PARTS = [
  ["top", _("Top")],
  ["around", _("Around me")],
  ["friends", _("Friends")],
];

const EMPTY = {
  top: _("No rated matches yet. Matches between accounts are rated."),
  around: _("You have no rating in this game yet. Matches between accounts are rated."),
  friends: _("None of your friends has a rating in this game yet."),
};

export function leaderboards(overview) {
  const { leaders: part, leadersOf } = overview.extent;
  const leaders = overview.leaders.nodes ?? overview.leaders;
  const show = (changes) => attempt(() => turnTo(changes));
  const games = allGames().filter((game) => !game.whyUnrated);
  const hasParts = me && (leaders.length > 0 || part !== "top");
  return list(
    {
      title: _("Leaderboard"),
      control: gameChooser(games, leadersOf, (id) => show({ leadersOf: id })),
      above: hasParts && tabs(PARTS, part, (chosen) => show({ leaders: chosen })),
      entries: [...leaders, ...myPlace(overview, leaders)].map(leader),
      empty: EMPTY[part],
    },
    part === "friends" &&
      h("div.row.even.more", h("a.button.bare.small", { href: "/friends/" }, _("All my friends"))),
  );
}

/** The viewer's own line, if it is further down than the list goes. */
function myPlace(overview, leaders) {
  if (leaders.some(({ player }) => player.id === me?.id)) return [];
  const shown = overview.extent.leadersOf;
  const ranked = overview.me?.statistics.filter(({ game, rank }) => game === shown && rank) ?? [];
  return ranked.map((place) => ({ ...place, player: me }));
}

function leader({ rank, player, ...rated }) {
  return h(
    "li.leader",
    { class: { mine: player.id === me?.id } },
    h("span.muted", rank),
    h("a.name", { href: profilePath(player.id) }, h("bdi", player.name)),
    ratingLabel(rated),
  );
}
