// The best players of each game.

import { me } from "../account/session.js";
import { allGames } from "../games/catalogue.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { _ } from "../ui/text.js";
import { FEW_GAMES } from "./games.js";
import { list } from "./list.js";
import { turnTo } from "./overview.js";

function gameChooser(shown) {
  const games = allGames().filter((game) => !game.whyUnrated);
  const show = (leadersOf) => attempt(() => turnTo({ leadersOf }));
  const tab = ({ id, name }) =>
    h("button", { "aria-pressed": id === shown, onclick: () => show(id) }, name);
  if (games.length <= FEW_GAMES) return h("div.tabs", games.map(tab));
  return h(
    "select",
    { "aria-label": _("Game"), onchange: ({ target }) => show(target.value) },
    games.map(({ id, name }) => h("option", { value: id, selected: id === shown }, name)),
  );
}

export function leaderboards(overview) {
  const leaders = overview.leaderboard.nodes;
  return list({
    title: _("Leaderboard"),
    control: gameChooser(overview.extent.leadersOf),
    entries: [...leaders, ...myPlace(overview, leaders)].map(leader),
    empty: _("No rated matches yet. Matches between accounts are rated."),
  });
}

/** The viewer's own line, if it is further down than the list goes. */
function myPlace(overview, leaders) {
  if (leaders.some(({ player }) => player.id === me?.id)) return [];
  const shown = overview.extent.leadersOf;
  const ranked = overview.me?.statistics.filter(({ game, rank }) => game === shown && rank) ?? [];
  return ranked.map((place) => ({ ...place, player: me }));
}

function leader({ rank, player, rating, isProvisional }) {
  return h(
    "li.leader",
    { class: { mine: player.id === me?.id } },
    h("span.muted", rank),
    h("bdi.name", player.name),
    h("strong", rating, h("span.muted", { title: _("Provisional rating") }, isProvisional && "?")),
  );
}
