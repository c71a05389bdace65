// Shares the web client's sign-in with the account pages, OAuth and the admin, which read cookies.

import { recall, remember } from "../api/storage.js";
import { currentToken, keepToken } from "../api/token.js";

const PATIENCE = 8000;

/**
 * Takes on a sign-in made on another page, or makes this one known. Gives the server's answer, or
 * null if none came. A token that has ended is left for the API to refuse, which tells the player.
 */
export async function shareSignIn(password) {
  const mine = currentToken();
  const answer = await send("", { token: mine ?? "", ...(password && { password }) });
  if (!answer || currentToken() !== mine) return null;
  // A guest's token is their only way in, so it waits until the account has signed out.
  if (answer.displacesGuest && mine) remember("waitingGuest", mine);
  if (answer.token) {
    keepToken(answer.token);
  } else if (recall("waitingGuest")) {
    keepToken(recall("waitingGuest"));
    remember("waitingGuest", null);
    return shareSignIn();
  }
  return answer;
}

/** Ends the token and the cookies. False if no answer came. */
export async function endSignIn() {
  return (await send("sign-out/", { token: currentToken() ?? "" })) !== null;
}

async function send(path, fields) {
  try {
    const response = await fetch(`/accounts/browser/${path}`, {
      method: "POST",
      headers: { "Stolik-Page": "1" },
      body: new URLSearchParams(fields),
      signal: AbortSignal.timeout(PATIENCE),
    });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
