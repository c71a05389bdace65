// The client: one server, and one player at a time.

import { Auth } from "./auth.js";
import { ServerClock } from "./clock.js";
import type { TypedDocument } from "./documents.js";
import type { StolikError } from "./errors.js";
import type { Emitter } from "./events.js";
import { Friends } from "./friends.js";
import { Inbox } from "./inbox.js";
import { Lobby } from "./lobby.js";
import { Matches } from "./matches.js";
import { type Options, type Settings, settle } from "./options.js";
import { type RequestOptions, Requests } from "./requests.js";
import { Session } from "./session.js";
import type { Stream } from "./stream.js";
import { Subscriptions } from "./subscriptions.js";

export interface Events {
  /** The server no longer takes the token, which has been forgotten. Sign in again. */
  sessionEnded: StolikError;
  /** This build is older than the app's oldest supported version. */
  updateRequired: StolikError;
  /** False when the streams have lost their connection, and true when they have it again. */
  connection: boolean;
}

export interface SubscribeOptions<Data, Variables> {
  /** The variables that change after a message, such as `afterMove`, for the next connection. */
  resume?(data: Data): Partial<Variables>;
}

/** The variables may be left out where none is required. */
type Arguments<Variables, Last> = {} extends Variables
  ? [variables?: Variables, options?: Last]
  : [variables: Variables, options?: Last];

export class Stolik {
  readonly clock = new ServerClock();
  readonly auth: Auth;
  readonly matches: Matches;
  readonly lobby: Lobby;
  readonly inbox: Inbox;
  readonly friends: Friends;
  private readonly settings: Settings;
  private readonly session: Session;
  private readonly requests: Requests;
  private readonly subscriptions: Subscriptions;

  constructor(options: Options) {
    this.settings = settle(options);
    this.session = new Session(this.settings);
    this.requests = new Requests(this.settings, this.session, this.clock);
    this.subscriptions = new Subscriptions(this.settings, this.session, this.clock);
    this.auth = new Auth(this.settings, this.session, this.requests);
    this.matches = new Matches(this.requests, this.subscriptions);
    this.lobby = new Lobby(this.requests, this.subscriptions);
    this.inbox = new Inbox(this.requests, this.subscriptions);
    this.friends = new Friends(this.requests);
  }

  /** Runs a query or mutation of your own. A mutation is given its key, and its refusal is thrown. */
  request<Data, Variables>(
    document: TypedDocument<Data, Variables>,
    ...[variables, options]: Arguments<NoInfer<Variables>, RequestOptions>
  ): Promise<Data> {
    return this.requests.send(document, variables as Variables, options);
  }

  /** Follows a subscription of your own, across lost connections. */
  subscribe<Data, Variables>(
    document: TypedDocument<Data, Variables>,
    ...[variables, options]: Arguments<NoInfer<Variables>, SubscribeOptions<Data, NoInfer<Variables>>>
  ): Stream<Data> {
    let latest = variables as Variables;
    return this.subscriptions.follow(document, {
      variables: () => latest,
      read: (data) => {
        latest = { ...latest, ...options?.resume?.(data) };
        return [data];
      },
    });
  }

  /** Gives the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    const emitters: { [Each in keyof Events]: Emitter<Events[Each]> } = {
      sessionEnded: this.session.ended,
      updateRequired: this.session.outdated,
      connection: this.subscriptions.connection,
    };
    if (!emitters[name]) throw new TypeError(`There is no event "${name}". There are ${Object.keys(emitters).join(", ")}.`);
    // On its own, so that a listener which throws cannot break the request or stream that it hears of.
    return emitters[name].listen((value) => void Promise.resolve(value).then(listener));
  }

  /** For the server's messages from now on, in open streams too. */
  setLanguage(language: string): void {
    this.settings.language = language;
    this.session.changed.emit();
  }

  /** Ends every stream, and aborts every request that waits. The player stays signed in. */
  close(): void {
    this.subscriptions.close();
    this.requests.close();
  }
}
