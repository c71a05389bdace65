// Fits the projector's lists to the screen. Their rows flow into columns, which the browser breaks
// only between rows. Columns that do not fit lie to the right, and are shown as further pages.

/** The usual type, as a share of the screen: 28 px at 1920×1080. */
const USUAL_SHARE = 1 / 51;
const SMALLEST_TYPE = 16;
/** The sizes to try, as multiples of the usual. A little smaller is better than a second page. */
const SCALES = [2, 1.75, 1.5, 1.35, 1.2, 1.1, 1, 0.93, 0.86];
/** The narrowest column of each list, in em. */
const WIDTHS = { standings: 15, names: 15, seated: 17, round: 29, bracket: 11 };
/** No size fits a longer list on a screen, and trying them all would take seconds. */
const MOST_ROWS_FITTED = 300;
/** A bracket with more pages is fitted one page at a time, for the same reason. */
const MOST_PAGES_FITTED = 8;
const PAGE_SHOWN_FOR = 8000;

let turns = 0;

const sheets = () => [...document.querySelectorAll(".projector .sheet:has(.pages)")];
const widthOf = (sheet) => WIDTHS[Object.keys(WIDTHS).find((it) => sheet.classList.contains(it))];
const bracketPages = () => [...document.querySelectorAll(".projector .bracket")];

/** Takes the largest type at which all fits. If there is none, it says so and pages. */
export function fitToScreen() {
  const projector = document.querySelector(".projector");
  if (!projector) return false;
  const usual = Math.max(SMALLEST_TYPE, Math.sqrt(innerWidth * innerHeight) * USUAL_SHARE);
  projector.style.fontSize = `${usual}px`;
  const boards = projector.querySelector(".boards");
  turnBracket();
  function fitsAt(size) {
    boards.style.fontSize = `${size}px`;
    return bracketPages().length ? bracketFits(size) : chooseColumns(boards, size);
  }
  const sizes = SCALES.map((scale) => scale * usual).filter((size) => size >= SMALLEST_TYPE);
  const fits = boards.querySelectorAll("li.line").length <= MOST_ROWS_FITTED && sizes.some(fitsAt);
  if (!fits) fitsAt(bracketPages().length ? sizes.at(-1) : usual);
  showPages();
  return fits;
}

/** A bracket's pages lie on top of each other. */
function bracketFits(em) {
  const [{ parentElement: frame, childElementCount: columns }] = bracketPages();
  const hasRoom = columns * WIDTHS.bracket * em <= frame.clientWidth;
  return hasRoom && frame.scrollHeight <= frame.clientHeight;
}

/** Adds columns to the list with the most pages while there is room. True if all then fits. */
function chooseColumns(boards, em) {
  const columns = new Map(sheets().map((sheet) => [sheet, 1]));
  const isStacked = getComputedStyle(boards).flexDirection === "column";
  const taken = boards.querySelector(".welcome")?.offsetWidth ?? 0;
  const width = (boards.clientWidth - (isStacked ? 0 : taken)) / em;
  function hasRoom() {
    const widths = [...columns].map(([sheet, count]) => count * widthOf(sheet) + 1);
    return (isStacked ? Math.max(...widths) : widths.reduce((a, b) => a + b, 0)) <= width;
  }
  function widens(sheet) {
    columns.set(sheet, columns.get(sheet) + 1);
    if (hasRoom()) return true;
    columns.set(sheet, columns.get(sheet) - 1);
    return false;
  }
  for (;;) {
    for (const [sheet, count] of columns) {
      sheet.style.setProperty("--columns", count);
      sheet.toggleAttribute("data-split", count > 1);
      sheet.style.flexGrow = isStacked ? 1 : count * widthOf(sheet);
      sheet.querySelectorAll(".labels > *").forEach((label, n) => (label.hidden = n >= count));
    }
    const paged = sheets().filter((sheet) => pageCount(sheet) > 1);
    if (!paged.length) return hasRoom();
    if (!paged.sort((a, b) => pageCount(b) - pageCount(a)).some(widens)) return false;
  }
}

function measure(sheet) {
  const list = sheet.querySelector(".pages");
  const gap = parseFloat(getComputedStyle(list).columnGap);
  return { list, gap, step: list.getBoundingClientRect().width + gap };
}

/** The page, from 0, that a row is on. */
function pageOf(row, { list, gap, step }) {
  const left = row.getBoundingClientRect().left - list.getBoundingClientRect().left;
  return Math.floor((left + gap / 2) / step);
}

function pageCount(sheet) {
  const sizes = measure(sheet);
  const last = sizes.list.lastElementChild;
  return pageOf(last.querySelector("li:last-child") ?? last, sizes) + 1;
}

function turnBracket() {
  const pages = bracketPages();
  if (!pages.length) return;
  const shown = pages[turns % pages.length];
  for (const page of pages) page.toggleAttribute("data-waiting", page !== shown);
  shown.parentElement.toggleAttribute("data-many", pages.length > MOST_PAGES_FITTED);
  numberPage(shown.closest(".sheet"), pages.length);
}

function showPages() {
  for (const sheet of sheets()) {
    const { list, step } = measure(sheet);
    const count = pageCount(sheet);
    list.style.translate = `${-(turns % count) * step}px`;
    numberPage(sheet, count);
  }
}

function numberPage(sheet, count) {
  sheet.querySelector(".page").textContent = count > 1 ? `${(turns % count) + 1} / ${count}` : "";
}

addEventListener("resize", fitToScreen);
setInterval(() => {
  turns++;
  if (bracketPages().length) fitToScreen();
  else showPages();
}, PAGE_SHOWN_FOR);
