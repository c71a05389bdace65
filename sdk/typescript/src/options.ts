// What a client is made with, and what each platform gives for whatever is left out.

/** `localStorage` and React Native's `AsyncStorage` fit as they are. */
export interface KeyValueStorage {
  getItem(key: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(key: string, value: string): unknown;
  removeItem(key: string): unknown;
}

/** React Native's `AppState` fits as it is. Every state but `background` counts as in front. */
export interface AppState {
  readonly currentState: string | null;
  addEventListener(type: "change", listener: (state: string) => void): { remove(): void };
}

export interface Options {
  /** The server's address, such as `https://play.example`. */
  url: string;
  /** The registered app that this is a build of. */
  app?: { clientId: string; version: string };
  /** For the server's messages. The device's language by default. */
  language?: string;
  /** Keeps the token and the device key. `localStorage` in a browser, and memory elsewhere. */
  storage?: KeyValueStorage;
  /** Says when the app is in the background. The page's visibility by default, and null for never. */
  appState?: AppState | null;
  /** A secure source, where there is no `crypto.getRandomValues`. */
  randomBytes?: (count: number) => Uint8Array;
  fetch?: (url: string, request: RequestInit) => Promise<Response>;
  WebSocket?: unknown;
  /** How long a silence must last to count as a lost connection. 10,000 by default. */
  timeoutMs?: number;
  /** For how long a request is sent again before it fails. 60,000 by default. */
  retryForMs?: number;
}

export type Settings = Required<Omit<Options, "app" | "randomBytes">> & Pick<Options, "app" | "randomBytes">;

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function settle(options: Options): Settings {
  const { url, app, timeoutMs = 10_000, retryForMs = 60_000 } = options;
  if (!/^https?:\/\/[^\s/?#]+[^\s?#]*$/.test(url)) {
    throw new TypeError(`url must be the server's address, such as https://play.example, and not "${url}".`);
  }
  if (app && !(app.clientId && app.version)) throw new TypeError("app needs a clientId and a version.");
  checkDuration("timeoutMs", timeoutMs, 1);
  checkDuration("retryForMs", retryForMs, 0);
  return {
    url: url.replace(/\/+$/, "").replace(/(\/\/.+)\/graphql$/, "$1"),
    app,
    timeoutMs,
    retryForMs,
    language: options.language ?? deviceLanguage(),
    storage: options.storage ?? browserStorage() ?? memoryStorage(),
    appState: options.appState === undefined ? pageVisibility() : options.appState,
    randomBytes: options.randomBytes ?? secureRandomBytes(),
    fetch: options.fetch ?? ((address, request) => fetch(address, request)),
    WebSocket: options.WebSocket ?? globalThis.WebSocket,
  };
}

export function checkDuration(name: string, ms: number, least: number): void {
  if (!(ms >= least && ms <= LONGEST_TIMER_MS)) {
    throw new TypeError(`${name} must be from ${least} to ${LONGEST_TIMER_MS} milliseconds, and not ${ms}.`);
  }
}

function deviceLanguage(): string {
  return globalThis.navigator?.language ?? globalThis.Intl?.DateTimeFormat().resolvedOptions().locale ?? "en";
}

function browserStorage(): KeyValueStorage | undefined {
  try {
    return globalThis.document?.defaultView?.localStorage;
  } catch {
    return undefined; // the browser's settings forbid it
  }
}

function memoryStorage(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

function pageVisibility(): AppState | null {
  const page = globalThis.document;
  if (!page?.addEventListener) return null;
  const state = () => (page.visibilityState === "hidden" ? "background" : "active");
  return {
    get currentState() {
      return state();
    },
    addEventListener(_type, listener) {
      const report = () => listener(state());
      page.addEventListener("visibilitychange", report);
      return { remove: () => page.removeEventListener("visibilitychange", report) };
    },
  };
}

function secureRandomBytes(): Options["randomBytes"] {
  if (!globalThis.crypto?.getRandomValues) return undefined;
  return (count) => crypto.getRandomValues(new Uint8Array(count));
}
