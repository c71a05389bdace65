// Keeps what changes in view on a small screen, where the clocks and the status stick to the top.

const root = document.documentElement;

/** Tells the stylesheet where the status is, as notices lie over it rather than over the clocks. */
export function measureStatus() {
  const box = document.querySelector(".status")?.getBoundingClientRect();
  if (!box) return;
  root.style.setProperty("--status-top", `${Math.max(0, box.top)}px`);
  root.style.setProperty("--status-height", `${box.height}px`);
}

/** Scrolls no further than it takes. If both do not fit, the board wins. */
export function showReplay() {
  document.querySelector(".replay")?.scrollIntoView({ block: "nearest" });
  const boards = [...document.querySelectorAll(".table .board")];
  boards.find((board) => board.offsetParent)?.scrollIntoView({ block: "nearest" });
}

/** For the start of a match and for its end, when the whole page changes. */
export const showTop = () => scrollTo({ top: 0 });

addEventListener("scroll", measureStatus, { passive: true });
addEventListener("resize", measureStatus);
