// Signing in and out.

import { hasCode } from "./errors.js";
import * as api from "./generated.js";
import { secretKey } from "./keys.js";
import type { Settings } from "./options.js";
import type { Requests } from "./requests.js";
import type { Session } from "./session.js";

export type Player = api.PlayerFragment;

export interface SignIn {
  player: Player;
  /** The token of another player who was signed in until now, for `mergeGuest`. It is not stored. */
  previousToken: string | null;
}

export class Auth {
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly settings: Settings,
    private readonly session: Session,
    private readonly requests: Requests,
  ) {}

  /** Who is signed in, from storage alone, so it works offline. */
  async playerId(): Promise<string | null> {
    return (await this.session.load())?.playerId ?? null;
  }

  /** For requests that you send yourself, such as REST's. */
  async token(): Promise<string | null> {
    return (await this.session.load())?.token ?? null;
  }

  /** Who is signed in, as the server says. Null if nobody is, or if their session has ended. */
  async me(): Promise<Player | null> {
    if (!(await this.session.reload())) return null;
    try {
      return (await this.requests.send(api.Me, {})).me;
    } catch (error) {
      if (hasCode(error, "UNAUTHENTICATED")) return this.me();
      throw error;
    }
  }

  /** Keeps whoever is signed in, and otherwise makes a guest. Call it at every launch. */
  signInAsGuest({ name }: { name?: string } = {}): Promise<SignIn> {
    return this.unlessSignedIn(async () => {
      const key = secretKey(this.settings); // a repeat with this key is given the token
      return (await this.requests.send(api.CreateGuest, { name, clientId: this.clientId }, { key })).createGuest;
    });
  }

  /** Keeps whoever is signed in, and otherwise signs in this device's player. Call it at every launch. */
  signInWithDevice({ name }: { name?: string } = {}): Promise<SignIn> {
    return this.unlessSignedIn(async () => {
      const { storage } = this.settings;
      const deviceKey = (await storage.getItem(this.deviceItem)) || secretKey(this.settings);
      await storage.setItem(this.deviceItem, deviceKey); // first, or a crash would lose the player
      return (await this.requests.send(api.SignInWithDevice, { deviceKey, name, clientId: this.clientId }))
        .signInWithDevice;
    });
  }

  /** An unknown outside account is linked to whoever is signed in. A known one signs in its own player. */
  signInWithIdToken(proof: { idToken: string; nonce?: string; name?: string }): Promise<SignIn> {
    return this.signIn(async () => {
      const { clientId } = this;
      if (!clientId) throw new TypeError("An ID token belongs to an app. Pass the option app.");
      await this.me(); // drops a token that has ended, which would be refused
      return (await this.requests.send(api.SignInWithIdToken, { ...proof, clientId })).signInWithIdToken;
    });
  }

  signInWithPassword(account: { name: string; password: string }): Promise<SignIn> {
    const variables = { ...account, clientId: this.clientId };
    return this.signIn(async () => (await this.requests.send(api.LogIn, variables, { token: null })).logIn);
  }

  /** For a token from elsewhere: OAuth, your own server, or a personal one. */
  signInWithToken(token: string): Promise<SignIn> {
    return this.signIn(async () => {
      if (!/^[!-~]+$/.test(token ?? "")) throw new TypeError("A token is a text with no spaces.");
      return { token, player: (await this.requests.send(api.Me, {}, { token })).me };
    });
  }

  /** Makes an account. A player with no password who is signed in becomes it, and keeps their matches. */
  signUp(account: { name: string; password: string; email?: string }): Promise<SignIn> {
    const variables = { ...account, clientId: this.clientId };
    return this.signIn(async () => (await this.requests.send(api.SignUp, variables)).signUp);
  }

  /** From now on `signInWithDevice` leads to whoever is signed in, and not to this device's earlier player. */
  linkDevice(): Promise<SignIn> {
    return this.signIn(async () => {
      const token = await this.token();
      if (!token) throw new TypeError("Sign in before linking the device.");
      const variables = { deviceKey: secretKey(this.settings), clientId: this.clientId };
      const linked = await this.requests.send(api.SignInWithDevice, variables, { token });
      await this.settings.storage.setItem(this.deviceItem, variables.deviceKey);
      return linked.signInWithDevice;
    });
  }

  /** Gives whoever is signed in the matches of the guest that `previousToken` belongs to. */
  async mergeGuest(guestToken: string): Promise<void> {
    await this.requests.send(api.MergeGuest, { guestToken });
  }

  /** The token is forgotten even if the server cannot be told. The device key stays. */
  signOut(): Promise<void> {
    return this.inTurn(async () => {
      const token = await this.token();
      if (!token) return;
      await this.session.forget(token);
      await this.requests.send(api.LogOut, {}, { token }).catch((error) => {
        if (!hasCode(error, "UNAUTHENTICATED")) throw error;
      });
    });
  }

  deleteAccount({ password }: { password?: string } = {}): Promise<void> {
    return this.inTurn(async () => {
      const token = await this.token();
      await this.requests.send(api.DeleteAccount, { password }, { token });
      if (token) await this.session.forget(token);
    });
  }

  private get clientId(): string | undefined {
    return this.settings.app?.clientId;
  }

  private get deviceItem(): string {
    return this.session.storageKey("deviceKey");
  }

  private unlessSignedIn(ask: () => Promise<api.SignedInFragment>): Promise<SignIn> {
    return this.signIn(async () => {
      const player = await this.me();
      return player ? { player, token: await this.token() } : ask();
    });
  }

  private signIn(ask: () => Promise<api.SignedInFragment>): Promise<SignIn> {
    return this.inTurn(async () => {
      const { token, player } = await ask();
      if (!token || !player) throw new TypeError("This is not a player's token.");
      const previous = await this.session.load();
      if (token !== previous?.token) await this.session.start({ token, playerId: player.id });
      return { player, previousToken: previous && previous.playerId !== player.id ? previous.token : null };
    });
  }

  /** One change at a time, so that a double tap makes one player. Tabs take turns too, where they can. */
  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const locks = globalThis.document && globalThis.origin !== "null" ? navigator.locks : undefined;
    const result = this.lastChange.then(() => (locks ? locks.request(this.deviceItem, change) : change()));
    this.lastChange = result.catch(() => {});
    return result;
  }
}
