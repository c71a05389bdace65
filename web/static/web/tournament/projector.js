// Shows a tournament to a room: no header, and type as large as the screen allows.

import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { _ } from "../ui/text.js";

const SMALLEST_TYPE = 14;
const LETTERS_ACROSS = 48;
const PAGED_LETTERS_ACROSS = 72;
const PAGE_SHOWN_FOR = 8000;

/** It is in the address, so that a projector comes back to it after a reload. */
export const isProjected = () => new URLSearchParams(location.search).has("projector");

export function projectorButton(redraw) {
  function toggle() {
    const search = isProjected() ? "" : "?projector";
    history.replaceState(null, "", location.pathname + search + location.hash);
    redraw();
  }
  return button([icon("screen"), _("Projector")], toggle, ".bare", {
    "aria-pressed": isProjected(),
  });
}

/** Nobody scrolls a projector, so the type shrinks until the standings and the round fit. */
export function fitProjector() {
  const root = document.documentElement;
  root.classList.toggle("projected", isProjected());
  const places = pagedCards().map((card) => [card, card.scrollTop]);
  root.classList.remove("paged");
  if (!isProjected()) return;
  const columns = [...document.querySelectorAll(".tournament > .stack")];
  const fits = (column) => column.offsetTop + column.offsetHeight < innerHeight - 8;
  const setType = (size) => root.style.setProperty("--projected-type", `${size}px`);
  for (let size = innerWidth / LETTERS_ACROSS; size >= SMALLEST_TYPE; size *= 0.95) {
    setType(size);
    if (columns.every(fits)) return;
  }
  setType(Math.max(SMALLEST_TYPE, innerWidth / PAGED_LETTERS_ACROSS));
  root.classList.add("paged");
  for (const [card, top] of places) card.scrollTop = top;
}

/** What is too long at any size is shown a screenful at a time. */
function turnPages() {
  for (const card of pagedCards()) {
    const isAtEnd = card.scrollTop + card.clientHeight >= card.scrollHeight - 1;
    card.scrollTop = isAtEnd ? 0 : card.scrollTop + card.clientHeight * 0.8;
  }
}

const pagedCards = () => [...document.querySelectorAll(".paged .stack > .card")];

addEventListener("resize", fitProjector);
setInterval(turnPages, PAGE_SHOWN_FOR);
