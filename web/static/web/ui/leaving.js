// Leaves the page. The next one may be slow to come, and until it does no button may act again.

/** The viewer can stop a page from loading, and must then be able to go on here. */
const GIVE_UP_AFTER = 20_000;

let departure = null;

/** Null, or a promise that settles only if the page turns out to stay. */
export const leaving = () => departure;

export const goTo = (path) => leave(() => location.assign(path));
export const reloadPage = () => leave(() => location.reload());

function leave(navigate) {
  if (departure) return;
  departure = new Promise((stay) => setTimeout(stay, GIVE_UP_AFTER)).then(() => (departure = null));
  navigate();
}
