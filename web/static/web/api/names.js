// Reads the API's answers, with the names that the server gives put into the page's language.

import { _ } from "../ui/text.js";

/** No player can take one of these. */
const GIVEN_NAMES = new Map([
  ["Easy bot", _("Easy bot")],
  ["Medium bot", _("Medium bot")],
  ["Hard bot", _("Hard bot")],
  ["Deleted player", _("Deleted player")],
]);

export const readAnswer = (json) =>
  JSON.parse(json, (key, value) =>
    key === "name" && typeof value === "string" ? translated(value) : value,
  );

function translated(name) {
  const stem = name.replace(/(?<= bot) \d+$| \(\d+\)$/, "");
  return GIVEN_NAMES.has(stem) ? name.replace(stem, GIVEN_NAMES.get(stem)) : name;
}
