// A rating over its latest matches: a line, its summary in words, and the same as a table.

import { h } from "../ui/dom.js";
import { matchPath } from "../ui/links.js";
import { _, date, dateAndTime } from "../ui/text.js";

const STEPS = [10, 20, 50, 100, 200, 500];
const MOST_BANDS = 4;
/** With more matches than this, their dots would run together. */
const MOST_DOTS = 30;

const signed = (change) => (change > 0 ? `+${change}` : String(change).replace("-", "−"));

/** Round ratings, from at or below the lowest to above the highest. */
function levelsFor(lowest, highest) {
  const bands = (step) => Math.floor(highest / step) - Math.floor(lowest / step) + 1;
  const step = STEPS.find((each) => bands(each) <= MOST_BANDS) ?? 1000;
  return Array.from(
    { length: bands(step) + 1 },
    (_, at) => (Math.floor(lowest / step) + at) * step,
  );
}

export function ratingGraph(points) {
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const levels = levelsFor(lowest, highest);
  // In percent, so that the graph takes any width and its text keeps its size.
  const x = (at) => (100 * at) / points.length;
  const y = (rating) => (100 * (levels.at(-1) - rating)) / (levels.at(-1) - levels[0]);
  const summary = _(
    "The rating went from {first} to {last}. Lowest: {lowest}, highest: {highest}.",
    {
      first: ratings[0],
      last: ratings.at(-1),
      lowest,
      highest,
    },
  );
  const level = (rating) => [
    h("line", { x2: "100%", y1: `${y(rating)}%`, y2: `${y(rating)}%` }),
    h("text", { x: -8, y: `${y(rating)}%` }, rating),
  ];
  const dot = ({ rating, change, at }, index) =>
    (points.length <= MOST_DOTS || index === points.length - 1) &&
    h(
      "circle",
      { cx: `${x(index + 1)}%`, cy: `${y(rating)}%`, r: 3.5 },
      h("title", `${date(at)}: ${rating} (${signed(change)})`),
    );
  const line = h("polyline", { points: ratings.map((r, at) => `${x(at)},${y(r)}`).join(" ") });
  const dates = new Set([points[0], points.at(-1)].map(({ at }) => date(at)));
  return [
    h(
      "div.rating-graph",
      h(
        "svg",
        { role: "img", "aria-label": summary },
        levels.map(level),
        h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line),
        points.map(dot),
      ),
      h(
        "div.caption.muted",
        [...dates].map((day) => h("span", day)),
      ),
    ),
    h("details.rating-table", h("summary.muted", _("Show as a table")), table(points)),
  ];
}

function table(points) {
  const row = ({ at, matchId, change, rating }) =>
    h(
      "tr",
      h("th.who", { scope: "row" }, h("a", { href: matchPath(matchId) }, dateAndTime(at))),
      h("td", signed(change)),
      h("td", rating),
    );
  return h(
    "table",
    h("thead", h("tr", h("th.who", _("Match")), h("th", "±"), h("th", _("Rating")))),
    h("tbody", [...points].reverse().map(row)),
  );
}
