// The fields that choose a tournament's format, and what the API calls their values.

import { h } from "../ui/dom.js";
import { choice, field } from "../ui/forms.js";
import { _ } from "../ui/text.js";
import { FORMATS } from "./words.js";

const TABLE_SIZES = [2, 3, 4];

const ABOUT = {
  ROUND_ROBIN: _("Everyone plays everyone. Best for a few players."),
  SWISS: _("A few rounds, each against someone with similar points. Nobody drops out."),
  KNOCKOUT: _("Whoever loses is out."),
  GROUPS: _("Everyone plays everyone in their group, and the best go on to a knock-out."),
};

const sizesFor = (game) => TABLE_SIZES.filter((size) => game.seatCounts.includes(size));
const seatsTwo = (game) => game.seatCounts.includes(2);

/** `values` may be left from another game, which could do what this one cannot. */
function settled(game, { format = "ROUND_ROBIN", tableSize }) {
  const sizes = sizesFor(game);
  return {
    format: seatsTwo(game) ? format : "SWISS",
    tableSize: sizes.find((size) => size === Number(tableSize)) ?? sizes[0],
  };
}

/** A tournament's settings, as a form would hold them. */
export function formatValues({ format, swissRounds, tableSize, groups, finalists }) {
  const goingOn = { [groups ? "fromEachGroup" : "finalists"]: finalists ?? undefined };
  return { format: groups ? "GROUPS" : format, swissRounds, tableSize, groups, ...goingOn };
}

export function formatFields(game, values) {
  const { format, tableSize } = settled(game, values);
  const sizes = sizesFor(game).map((size) => [size, size]);
  const count = (label, name, input) =>
    h(
      "div",
      { key: name },
      field(label, { name, type: "number", ...input, value: values[name] ?? input.value }),
    );
  const rounds = count(_("Number of rounds"), "swissRounds", {
    min: 1,
    max: 64,
    placeholder: _("automatic"),
  });
  const finalists = count(_("Finalists"), "finalists", {
    min: 2,
    max: 1024,
    placeholder: _("no finals"),
  });
  const needed = { max: 64, required: true, value: 2 };
  const counts = {
    ROUND_ROBIN: values.finalists ? [finalists] : [],
    SWISS: [rounds, seatsTwo(game) && finalists],
    KNOCKOUT: [],
    GROUPS: [
      count(_("Groups"), "groups", { ...needed, min: 2 }),
      count(_("Finalists from each"), "fromEachGroup", { ...needed, min: 1 }),
    ],
  }[format];
  return h(
    "div.stack.format",
    { key: game.id },
    h(
      "div",
      seatsTwo(game) && choice(_("Format"), "format", Object.entries(FORMATS), format),
      h(
        "p.muted.footnote",
        seatsTwo(game)
          ? ABOUT[format]
          : _("Two cannot play this game, so it is a Swiss with tables of {size}.", {
              size: tableSize,
            }),
      ),
    ),
    format === "SWISS" &&
      sizes.length > 1 &&
      choice(_("Players at a table"), "tableSize", sizes, tableSize),
    counts.length > 0 && h("div.counts", counts),
  );
}

export function formatFrom(game, values) {
  const { format, tableSize } = settled(game, values);
  const count = (name) => (values[name] ? Number(values[name]) : null);
  return {
    format: format === "GROUPS" ? "ROUND_ROBIN" : format,
    tableSize: format === "SWISS" ? tableSize : 2,
    swissRounds: count("swissRounds"),
    groups: count("groups"),
    finalists: count("fromEachGroup") ?? count("finalists"),
  };
}
