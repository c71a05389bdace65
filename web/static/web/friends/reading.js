// Reads all that the friends page shows.

import { query } from "../api/http.js";
import { CHALLENGES } from "../home/challenges.js";
import { PERSON } from "./relations.js";

const MORE = "pageInfo { hasNextPage endCursor }";
const FRIENDS = `myFriends(first: 100, after: $friends) {
  nodes { isOnline player { ${PERSON} } } ${MORE}
}`;
const PEOPLE = `query ($friends: String, $received: String, $blocked: String) {
  ${FRIENDS}
  received: myFriendRequests(incoming: true, first: 10, after: $received) {
    nodes { player { ${PERSON} } } ${MORE}
  }
  sent: myFriendRequests(incoming: false, first: 100) { nodes { player { ${PERSON} } } }
  myRecentOpponents(first: 10) { lastPlayedAt player { ${PERSON} } }
  blocked: myBlockedPlayers(first: 10, after: $blocked) { nodes { id name isGuest } ${MORE} }
  myPresenceSettings { hidesOnline mutesEmotes }
  ${CHALLENGES}
}`;

/** `turned` has a cursor for each page turned in `received` and in `blocked`. */
export async function readPeople(turned) {
  const cursors = { received: turned.received.at(-1), blocked: turned.blocked.at(-1) };
  const people = await query(PEOPLE, cursors);
  let page = people.myFriends;
  const friends = [...page.nodes];
  while (page.pageInfo.hasNextPage) {
    const after = { friends: page.pageInfo.endCursor };
    page = (await query(`query ($friends: String) { ${FRIENDS} }`, after)).myFriends;
    friends.push(...page.nodes);
  }
  return { ...people, friends, turned };
}
