// The best players of each game.

import { me } from "../account/session.js";
import { GAMES } from "../games.js";
import { h } from "../ui/dom.js";
import { _ } from "../ui/text.js";
import { list } from "./list.js";

let [shown] = Object.keys(GAMES);

export function leaderboards(overview, redraw) {
  function tab({ id, name }) {
    function onclick() {
      shown = id;
      redraw();
    }
    return h("button", { "aria-pressed": id === shown, onclick }, name);
  }
  const leaders = overview[shown].nodes;
  return list({
    title: _("Leaderboard"),
    control: h("div.tabs", Object.values(GAMES).map(tab)),
    entries: [...leaders, ...myPlace(overview, leaders)].map(leader),
    empty: _("No rated matches yet. Matches between accounts are rated."),
  });
}

/** The viewer's own line, if it is further down than the list goes. */
function myPlace(overview, leaders) {
  if (leaders.some(({ player }) => player.id === me?.id)) return [];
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
