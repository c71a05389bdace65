// Who is signed in, as kept in storage, and the headers that say so.

import type { StolikError } from "./errors.js";
import { Emitter } from "./events.js";
import type { Settings } from "./options.js";

export interface Credentials {
  token: string;
  playerId: string;
}

export class Session {
  /** What `headers` gives has changed. */
  readonly changed = new Emitter();
  readonly ended = new Emitter<StolikError>();
  readonly outdated = new Emitter<StolikError>();
  /** Undefined until `load` has finished. */
  credentials?: Credentials | null;
  private loading?: Promise<void>;
  private forgottenToken?: string;

  constructor(private readonly settings: Settings) {}

  async load(): Promise<Credentials | null> {
    this.loading ??= this.stored().then(
      (stored) => void (this.credentials === undefined && (this.credentials = stored)),
      (error) => {
        this.loading = undefined; // a keychain is locked only for a while
        throw error;
      },
    );
    await this.loading;
    return this.credentials ?? null;
  }

  /** Takes up a sign-in that another tab has made since. */
  async reload(): Promise<Credentials | null> {
    if (await this.load()) return this.load();
    const stored = await this.stored();
    if (stored && stored.token !== this.forgottenToken) this.use(stored);
    return this.load();
  }

  async start(credentials: Credentials): Promise<void> {
    this.use(credentials);
    await this.settings.storage.setItem(this.storageKey("session"), JSON.stringify(credentials));
  }

  /** Another tab may have stored a newer token, which stays. */
  async forget(token: string): Promise<void> {
    this.forgottenToken = token;
    if (this.credentials?.token === token) this.use(null);
    if ((await this.stored())?.token === token) await this.settings.storage.removeItem(this.storageKey("session"));
  }

  /** Acts on an error of a whole request. A wrong password is not one: it is a mutation's refusal. */
  async heed(error: StolikError, token: string | undefined): Promise<void> {
    if (error.code === "UPDATE_REQUIRED") this.outdated.emit(error);
    if (error.code === "UNAUTHENTICATED" && token && token === this.credentials?.token) {
      await this.forget(token);
      this.ended.emit(error);
    }
  }

  headers(token: string | undefined): Record<string, string> {
    const { app, language } = this.settings;
    return {
      "Accept-Language": language,
      ...(app && { "Stolik-App": `${app.clientId}/${app.version}` }),
      ...(token && { Authorization: `Bearer ${token}` }),
    };
  }

  /** One for each server and app, in the few characters that Expo's SecureStore takes. */
  storageKey(name: string): string {
    const { url, app } = this.settings;
    return ["stolik", url, app?.clientId ?? "", name].join(".").replace(/[^\w.-]/g, "_");
  }

  private use(credentials: Credentials | null): void {
    this.credentials = credentials;
    this.changed.emit();
  }

  private async stored(): Promise<Credentials | null> {
    const text = await this.settings.storage.getItem(this.storageKey("session"));
    try {
      const { token, playerId } = JSON.parse(text ?? "");
      return typeof token === "string" && typeof playerId === "string" ? { token, playerId } : null;
    } catch {
      return null;
    }
  }
}
