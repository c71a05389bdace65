// What the viewer can do about another player, and their score against them.

import { ensurePlayer } from "../account/session.js";
import { ERROR, mutate } from "../api/http.js";
import { _, dotted, ngettext } from "../ui/text.js";

export const PERSON = "id name isGuest isBot friendship headToHead { wins draws losses }";

/** `mutation` takes only a player, and is harmless to repeat. */
export async function change(mutation, { id }) {
  await ensurePlayer();
  const { player } = await mutate(
    `mutation ($id: ID!) {
      ${mutation}(playerId: $id) { player { name isGuest friendship } ${ERROR} }
    }`,
    { id },
  );
  return player;
}

export function scoreInWords({ wins, draws, losses }) {
  if (wins + draws + losses === 0) return _("No score yet");
  const counts = [
    ngettext("{count} win", "{count} wins", wins),
    draws > 0 && ngettext("{count} draw", "{count} draws", draws),
    ngettext("{count} loss", "{count} losses", losses),
  ];
  return dotted(...counts.map((words) => words && words.replace(" ", "\u00a0")));
}
