// Serves subscriptions from REST's event streams, on a network that lets no WebSocket through.

import { pause, pauseBeforeRetry, setWorking } from "./connection.js";
import { readAnswer } from "./names.js";
import { Refusal } from "./refusal.js";
import { eventsIn } from "./server-events.js";
import { headers } from "./token.js";

/** The server sends a comment every 15 seconds. */
const DEAD_AFTER = 25_000;
const QUIET_AFTER = 1000;
const REST_FOR = 4000;

const PATHS = {
  matchUpdates: ({ id }) => `/matches/${id}/events?withPresence=true`,
  matchEmotes: ({ id }) => `/matches/${id}/emotes/events`,
  tournamentUpdates: ({ id, code }) => `/tournaments/${id}/events${search("inviteCode", code)}`,
  myMatchUpdates: ({ since }) => `/me/events${search("since", since)}`,
  myLobbyUpdates: () => "/me/lobby/events",
  myNotificationUpdates: ({ since }) => `/me/notifications/events${search("since", since)}`,
};

const search = (name, value) => (value ? `?${new URLSearchParams({ [name]: value })}` : "");

/** By the name of the subscription's field. Subscribers to one field share its stream. */
const streams = new Map();

/** Brings the open streams in line with `subscriptions`. `fail` is told of a lasting refusal. */
export function serveFromStreams(subscriptions, fail) {
  const fieldOf = ({ query }) => query.match(/\{\s*(\w+)/)[1];
  for (const field of Object.keys(PATHS)) {
    const subscribers = subscriptions.filter((each) => fieldOf(each) === field);
    const present = streams.get(field);
    if (present && subscribers.length && subscribers.every((it) => present.subscribers.has(it))) {
      present.subscribers = new Set(subscribers);
      continue;
    }
    // A newcomer needs the stream's opening, which to the others is like any reconnection.
    present?.close();
    streams.delete(field);
    if (subscribers.length) streams.set(field, new Stream(field, subscribers, fail));
  }
}

class Stream {
  hasFailed = false;
  #isClosed = false;
  #connection;

  constructor(field, subscribers, fail) {
    Object.assign(this, { field, subscribers: new Set(subscribers), fail });
    this.#keepOpen();
  }

  close() {
    this.#isClosed = true;
    this.#connection.abort();
  }

  /**
   * Over HTTP/1.1 a browser has six connections to a host, for all of its tabs. So a tab that is
   * not in use only looks in now and then.
   */
  get #shouldRest() {
    return (
      document.hidden || (!this.field.match(/^(match|tournament)Updates/) && !document.hasFocus())
    );
  }

  async #keepOpen() {
    for (let failures = 0; !this.#isClosed;) {
      const error = await this.#listen().catch((error) => error);
      if (this.#isClosed) return;
      if (error instanceof Refusal && !error.isPassing) {
        this.close();
        for (const subscriber of this.subscribers) this.fail(subscriber, error);
      } else if (this.#connection.signal.reason === "resting") await pause(REST_FOR);
      else {
        failures = this.hasFailed ? failures + 1 : 0;
        this.#setFailed(true);
        await pauseBeforeRetry(failures);
      }
    }
  }

  async #listen() {
    const connection = (this.#connection = new AbortController());
    const [variables] = [...this.subscribers].map((each) => each.variables());
    let [heardAt, isIdle] = [performance.now(), false];
    const watch = setInterval(() => {
      const silence = performance.now() - heardAt;
      if (isIdle && silence > QUIET_AFTER && this.#shouldRest) connection.abort("resting");
      else if (silence > DEAD_AFTER) connection.abort();
    }, QUIET_AFTER);
    try {
      const response = await fetch(`/api/v1${PATHS[this.field](variables)}`, {
        headers: headers(),
        signal: connection.signal,
        cache: "no-store",
      });
      if (response.status === 204) return this.close();
      if (!response.ok) throw refusalIn(await response.text());
      for await (const { id, event, data } of eventsIn(response.body)) {
        if (event === "refusal") throw refusalIn(data);
        isIdle = false;
        if (data) await this.#deliver(readAnswer(data));
        [heardAt, isIdle] = [performance.now(), true];
        this.#setFailed(false);
        if (id?.endsWith("-final")) return this.close();
      }
    } finally {
      clearInterval(watch);
      connection.abort();
    }
  }

  async #deliver(body) {
    for (const subscriber of this.subscribers) {
      const update = subscriber.read ? await subscriber.read() : body;
      if (update && !this.#isClosed) subscriber.next(update);
    }
  }

  #setFailed(hasFailed) {
    if (this.#isClosed) return;
    this.hasFailed = hasFailed;
    setWorking("subscriptions", ![...streams.values()].some((stream) => stream.hasFailed));
  }
}

/** What a proxy says in its own words is no refusal, and the stream is tried again. */
function refusalIn(text) {
  const problem = JSON.parse(text);
  return problem.code && problem.detail ? new Refusal(problem) : new Error(text);
}
