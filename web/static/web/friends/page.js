// The friends page: requests, friends, recent opponents, privacy and blocks.

import { openAccount } from "../account/dialogs.js";
import { me } from "../account/session.js";
import { Refusal } from "../api/refusal.js";
import { readGames } from "../games/catalogue.js";
import { accountNamed, challenges } from "../home/challenges.js";
import { keepFresh } from "../home/freshness.js";
import { loadMainBoards } from "../home/games.js";
import { list, pager } from "../home/list.js";
import { h, render } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { profilePath } from "../ui/links.js";
import { warn } from "../ui/notices.js";
import { nameInLine, withNames } from "../ui/players.js";
import { keepingFocus, main, setTitle, startPage } from "../ui/shell.js";
import { _, date, dotted } from "../ui/text.js";
import { challengeButton, termsLine } from "./challenging.js";
import { readPeople } from "./reading.js";
import { change, scoreInWords } from "./relations.js";
import { settings, showSettings } from "./settings.js";

const LISTED_AT_FIRST = 12;

let people;
let read;
let turned = { received: [], blocked: [] };
let isUnfolded = false;
/** They stay at the top, so that no line moves from under a finger when someone comes or goes. */
let wereOnline = null;

startPage(async () => {
  setTitle(_("Friends"));
  if (!me) return drawSignIn();
  await readGames();
  await loadMainBoards();
  document.addEventListener("visibilitychange", () => (wereOnline = null));
  read = keepFresh(
    () => readPeople(turned),
    (latest) => {
      people = latest;
      draw();
    },
  );
  await read();
});

function drawSignIn() {
  render(
    main,
    h(
      "div.card.lone.stack",
      h("h1", _("Friends")),
      h("p.muted", _("Sign in to see your friends, and to challenge them in one tap.")),
      button(_("Sign in"), openAccount, ".primary"),
    ),
  );
}

function draw() {
  wereOnline ??= new Set(people.friends.filter((f) => f.isOnline).map((f) => f.player.id));
  const page = h(
    "div.lobby",
    h("h1", { tabindex: -1 }, _("Friends")),
    challenges(people),
    h(
      "div.lists",
      h("div.stack", received(), friends(), sent()),
      h("div.stack", opponents(), settings(people, read), blocked()),
    ),
  );
  keepingFocus("h1", () => render(main, page));
  showSettings(people);
}

function person(player, { detail, isOnline }, ...actions) {
  return h(
    "li.row.unbroken.person",
    { key: player.id },
    h(
      "a.entry",
      { href: profilePath(player.id) },
      h("span.avatar", { class: { online: isOnline } }, icon(player.isBot ? "bot" : "person")),
      h("div", h("strong", withNames(nameInLine(player))), detail && h("span.muted", detail)),
    ),
    actions,
  );
}

/** The list is read again after a refusal too, as that means that it was out of date. */
const changing = (mutation, player) => () => change(mutation, player).finally(read);

const naming = (label, player) => ({ "aria-label": `${label}: ${nameInLine(player)}` });

function action(label, mutation, player, look = ".small") {
  return button(label, changing(mutation, player), look, naming(label, player));
}

function iconAction(picture, label, mutation, player) {
  const props = { title: label, ...naming(label, player) };
  return button(picture, changing(mutation, player), ".bare", props);
}

/** A paged card shows while it has lines, or a way back to them. */
function pagedList(name, title, line) {
  const [page, cursors] = [people[name], people.turned[name]];
  function turnTo(next) {
    turned = { ...turned, [name]: next };
    return read();
  }
  return (
    page.nodes.length + cursors.length > 0 &&
    list({ title, entries: page.nodes.map(line) }, pager(page, cursors, turnTo))
  );
}

function received() {
  return pagedList("received", _("Friend requests"), ({ player }) =>
    person(
      player,
      { detail: scoreInWords(player.headToHead) },
      iconAction(icon("close"), _("Decline"), "endFriendship", player),
      action(_("Accept"), "acceptFriendship", player, ".small.primary"),
    ),
  );
}

function sent() {
  const entries = people.sent.nodes.map(({ player }) =>
    person(player, {}, action(_("Cancel"), "endFriendship", player)),
  );
  return entries.length > 0 && list({ title: _("Sent requests"), entries });
}

function friends() {
  const isFirst = ({ player }) => wereOnline.has(player.id);
  const all = [...people.friends].sort((one, other) => isFirst(other) - isFirst(one));
  const line = ({ player, isOnline }) =>
    person(
      player,
      { isOnline, detail: dotted(isOnline && _("Online"), scoreInWords(player.headToHead)) },
      challengeButton(player, people, read, ".small"),
    );
  function toggle() {
    isUnfolded = !isUnfolded;
    draw();
  }
  const toggleLabel = isUnfolded ? _("Show fewer") : _("Show all {count}", { count: all.length });
  return list(
    {
      title: _("My friends"),
      above: [addByName(), all.length + people.myRecentOpponents.length > 0 && termsLine(draw)],
      entries: (isUnfolded ? all : all.slice(0, LISTED_AT_FIRST)).map(line),
      empty: _("No friends yet. Add an account by its name, or someone you have played."),
    },
    all.length > LISTED_AT_FIRST &&
      h("div.row.even.more", button(toggleLabel, toggle, ".bare.small")),
  );
}

function addByName() {
  const label = _("A friend's account name");
  const input = { name: "friend", required: true, autocomplete: "off", autocapitalize: "none" };
  return form(
    add,
    h(
      "div.row.unbroken",
      h("input", { ...input, placeholder: label, "aria-label": label }),
      submit(_("Add"), ""),
    ),
  );
}

async function add(values) {
  const found = await accountNamed(values.friend);
  if (!found) {
    const message = _("No account has that name. You can add a guest once you have played them.");
    throw new Refusal({ code: "NOT_FOUND", message });
  }
  const player = await change("requestFriendship", found);
  const name = nameInLine(player);
  warn(
    player.friendship === "FRIENDS"
      ? _("You and {name} are friends.", { name })
      : _("Friend request sent to {name}.", { name }),
  );
  main.querySelector("[name=friend]").value = "";
  await read();
}

function opponents() {
  const line = ({ player, lastPlayedAt }) =>
    person(
      player,
      { detail: dotted(date(lastPlayedAt), scoreInWords(player.headToHead)) },
      player.friendship === "NONE" &&
        iconAction([icon("person"), "+"], _("Add friend"), "requestFriendship", player),
      challengeButton(player, people, read, ".small"),
    );
  return list({
    title: _("Recent opponents"),
    entries: people.myRecentOpponents.map(line),
    empty: _("The people you play will be listed here."),
  });
}

function blocked() {
  return pagedList("blocked", _("Blocked players"), (player) =>
    person(player, {}, action(_("Unblock"), "unblockPlayer", player)),
  );
}
