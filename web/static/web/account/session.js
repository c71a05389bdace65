// Who is playing. Nobody needs an account: a guest is made when one is first needed.

import { ERROR, mutate, query } from "../api/http.js";
import { connect, hangUp } from "../api/socket.js";
import { hasToken, keepToken } from "../api/token.js";

const PLAYER = "id name isGuest";
const SIGNED_IN = `token player { ${PLAYER} } ${ERROR}`;

/** Null until the visitor has a token. */
export let me = null;

export async function resumeSession() {
  if (hasToken()) ({ me } = await query(`{ me { ${PLAYER} } }`));
  connect();
}

export async function ensurePlayer(name) {
  if (me) return;
  const guest = await mutate(
    `mutation ($name: String) { createGuest(name: $name) { ${SIGNED_IN} } }`,
    { name: name?.trim() || null },
  );
  keepToken(guest.token);
  me = guest.player;
  connect();
  dispatchEvent(new Event("signedin"));
}

export async function logIn({ name, password }) {
  const { token } = await mutate(
    `mutation ($name: String!, $password: String!) {
      logIn(name: $name, password: $password) { ${SIGNED_IN} }
    }`,
    { name, password },
  );
  startAgainWith(token);
}

export async function signUp({ name, password, email }) {
  const { token } = await mutate(
    `mutation ($name: String!, $password: String!, $email: String) {
      signUp(name: $name, password: $password, email: $email) { ${SIGNED_IN} }
    }`,
    { name, password, email: email || null },
  );
  startAgainWith(token);
}

export async function logOut() {
  hangUp();
  await mutate(`mutation { logOut { ${ERROR} } }`);
  startAgainWith(null);
}

function startAgainWith(token) {
  keepToken(token);
  location.reload();
}
