// Keeps subscriptions going across lost connections, sign-ins and spells in the background.

import { elapsed, type ServerClock } from "./clock.js";
import { prepare, type TypedDocument } from "./documents.js";
import { StolikError } from "./errors.js";
import { Emitter } from "./events.js";
import type { Settings } from "./options.js";
import { isInDoubt, isTooSoon, LONGEST_WAIT_MS, waitMs } from "./retries.js";
import type { Session } from "./session.js";
import { Socket } from "./socket.js";
import { type Pacing, type Stream, UpdateQueue } from "./stream.js";

export interface Plan<Data, Variables, Update> extends Pacing<Update> {
  /** Asked each time that it subscribes, so it gives the cursor to resume from. */
  variables(): Variables;
  /** The reader's updates from one message. Messages are read one at a time. */
  read(data: Data): Update[] | Promise<Update[]>;
  /** Called when the stream opens. It gives a function for when the stream ends. */
  whileOpen?(): () => void;
}

/** While one of these is open the player counts as watching, and is sent no push. */
const FOREGROUND_ONLY = ["matchUpdates", "matchEmotes"];

export class Subscriptions {
  readonly connection = new Emitter<boolean>();
  isConnected = true;
  /** Something has changed that a waiting stream should look at. */
  private readonly stirred = new Emitter();
  private readonly closed = new Emitter();
  private socket?: Socket;

  constructor(
    private readonly settings: Settings,
    private readonly session: Session,
    private readonly clock: ServerClock,
  ) {
    session.changed.listen(() => {
      this.socket?.close();
      this.stirred.emit();
    });
  }

  follow<Data, Variables, Update>(
    document: TypedDocument<Data, Variables>,
    plan: Plan<Data, Variables, Update>,
  ): Stream<Update> {
    const { kind, query, fields } = prepare(document);
    if (kind !== "subscription") throw new TypeError(`Give a ${kind} to request(), not subscribe().`);
    const pauses = fields.some(({ name }) => FOREGROUND_ONLY.includes(name));
    const queue: UpdateQueue<Update> = new UpdateQueue(() => {
      const stirred = new Emitter();
      let isInBackground = this.settings.appState?.currentState === "background";
      const appState = this.settings.appState?.addEventListener("change", (state) => {
        if (isInBackground === (state === "background")) return;
        isInBackground = !isInBackground;
        if (!isInBackground) this.socket?.probe();
        stirred.emit();
      });
      const stops = [this.stirred.listen(() => stirred.emit()), this.closed.listen(() => queue.close()), plan.whileOpen?.()];
      const following = { query, plan, queue, stirred, isPaused: () => pauses && isInBackground };
      this.keepOpen(following).then(
        () => queue.end(),
        (error) => queue.end(error),
      );
      return () => {
        appState?.remove();
        for (const stop of stops) stop?.();
        stirred.emit();
      };
    }, plan);
    return queue;
  }

  close(): void {
    this.closed.emit();
  }

  private async keepOpen<Data, Variables, Update>(following: Following<Data, Variables, Update>): Promise<void> {
    const { queue, stirred, isPaused } = following;
    let playerId = (await this.session.load())?.playerId;
    let failures = 0;
    while (!queue.hasEnded) {
      const credentials = this.session.credentials;
      if (playerId && playerId !== credentials?.playerId) {
        throw new StolikError({ code: "UNAUTHENTICATED", message: "The stream's player is no longer signed in." });
      }
      playerId = credentials?.playerId;
      if (isPaused()) {
        await next(stirred);
        continue;
      }
      const openedAt = elapsed();
      try {
        if (await this.subscribeOnce(following, () => (failures = 0))) return;
      } catch (error) {
        if (!(error instanceof StolikError)) throw error;
        if (!isInDoubt(error) && !isTooSoon(error)) {
          await this.session.heed(error, credentials?.token);
          throw error;
        }
        if (elapsed() - openedAt > LONGEST_WAIT_MS) failures = 0;
        if (!queue.hasEnded) await next(stirred, waitMs(error, failures++));
      }
    }
  }

  /** True if the server completed it, and false if the client let go. */
  private async subscribeOnce<Data, Variables, Update>(
    { query, plan, queue, stirred, isPaused }: Following<Data, Variables, Update>,
    onMessage: () => void,
  ): Promise<boolean> {
    const stops: (() => void)[] = [];
    let reading = Promise.resolve();
    try {
      return await new Promise<boolean>((resolve, reject) => {
        const deliver = async (data: Data) => (await plan.read(data)).forEach((update) => queue.push(update));
        const variables = plan.variables();
        stops.push(
          stirred.listen(() => (queue.hasEnded || isPaused()) && resolve(false)),
          this.openSocket().subscribe(query, variables, {
            next: (data) => {
              onMessage();
              this.clock.learnFrom(data);
              reading = reading.then(() => deliver(data as Data));
              reading.catch(reject);
            },
            complete: () => resolve(true),
            interrupt: (error) => (error ? reject(error) : resolve(false)),
          }),
        );
      });
    } finally {
      for (const stop of stops) stop();
      await reading; // the cursor must be past every message that came
    }
  }

  private openSocket(): Socket {
    if (this.socket && !this.socket.isClosed) return this.socket;
    this.socket = new Socket(this.settings, this.session.headers(this.session.credentials?.token), (isConnected) => {
      if (isConnected === this.isConnected) return;
      this.isConnected = isConnected;
      this.connection.emit(isConnected);
    });
    return this.socket;
  }
}

interface Following<Data, Variables, Update> {
  query: string;
  plan: Plan<Data, Variables, Update>;
  queue: UpdateQueue<Update>;
  stirred: Emitter;
  isPaused(): boolean;
}

/** Waits for the event, or at most this long. */
function next(event: Emitter, ms?: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = ms === undefined ? undefined : setTimeout(wake, ms);
    const stop = event.listen(wake);
  });
}
