// Line icons, each one path on a 24×24 grid.

import { h } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
  bot: "M5 9h14v10H5zM12 9V5M11 5h2M9 13v2M15 13v2M2 13v2M22 13v2",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H4v2a3 3 0 003 3M17 6h3v2a3 3 0 01-3 3M12 15v5M8 20h8",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  forward: "M9 5l7 7-7 7",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 17h.01",
  last: "M6 5l7 7-7 7M18 5v14",
  link: "M10 14a4 4 0 006 0l3-3a4 4 0 00-6-6l-1 1M14 10a4 4 0 00-6 0l-3 3a4 4 0 006 6l1-1",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-4 4-6 8-6s7 2 8 6",
  screen: "M3 4h18v12H3zM12 16v4M8 20h8",
  silence: "M4 9h4l5-4v14l-5-4H4zM17 9.5l4 5M21 9.5l-4 5",
  smile: "M12 3a9 9 0 100 18 9 9 0 000-18zM9 10h.01M15 10h.01M8.5 14a4 4 0 007 0",
  sound: "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 010 6M19 6.5a8 8 0 010 11",
};

export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
