// Shows a tournament to a room: no header, and type as large as the screen allows.

import { button } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { _ } from "../ui/text.js";

const SMALLEST_TYPE = 14;
const LETTERS_ACROSS = 48;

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
  if (!isProjected()) return;
  const columns = [...document.querySelectorAll(".tournament > .stack")];
  const fits = (column) => column.offsetTop + column.offsetHeight < innerHeight - 8;
  for (let size = innerWidth / LETTERS_ACROSS; size >= SMALLEST_TYPE; size *= 0.95) {
    root.style.setProperty("--projected-type", `${size}px`);
    if (columns.every(fits)) return;
  }
}

addEventListener("resize", fitProjector);
