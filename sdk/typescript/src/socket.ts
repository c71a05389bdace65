// One WebSocket connection, which notices silence and is never reopened.

import { type Client, createClient } from "graphql-ws/client";

import { type AnswerError, factsOf, noAnswer, StolikError } from "./errors.js";
import type { Settings } from "./options.js";

export interface Sink {
  next(data: unknown): void;
  complete(): void;
  /** With no error, the client itself closed the socket. */
  interrupt(error?: StolikError): void;
}

const PROBE_MS = 3_000;
/** The same message would close the next socket too. */
const REFUSING_CLOSE_CODES = [1009, 4400, 4406];

export class Socket {
  isClosed = false;
  private readonly client: Client;
  private readonly sinks = new Set<Sink>();
  private acknowledged?: { send(text: string): void };
  private silence?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly settings: Settings,
    headers: Record<string, string>,
    private readonly report: (isConnected: boolean) => void,
  ) {
    if (!settings.WebSocket) throw new TypeError("There is no WebSocket here. Pass the option WebSocket.");
    this.client = createClient({
      url: `${settings.url.replace(/^http/, "ws")}/graphql`,
      webSocketImpl: settings.WebSocket,
      connectionParams: headers,
      retryAttempts: 0, // it would subscribe again with the old cursors
      keepAlive: settings.timeoutMs,
      on: {
        connected: (socket) => {
          this.acknowledged = socket as WebSocket;
          report(true);
        },
        ping: (wasReceived) => wasReceived || this.expectMessage(settings.timeoutMs),
        message: () => clearTimeout(this.silence),
        error: () => this.close(noAnswer(`the socket to ${settings.url} failed.`)),
        closed: (event) => this.close(errorOfClosing(event as CloseEvent)),
      },
    });
    this.expectMessage(settings.timeoutMs);
  }

  /** Gives the function that unsubscribes. The socket closes with its last subscription. */
  subscribe(query: string, variables: unknown, sink: Sink): () => void {
    const refuse = (error: AnswerError) => sink.interrupt(new StolikError(factsOf(error)));
    this.sinks.add(sink);
    const unsubscribe = this.client.subscribe(
      { query, variables: variables as Record<string, unknown> },
      {
        next: ({ data, errors }) => (errors?.[0] ? refuse(errors[0]) : sink.next(data)),
        error: (errors) => Array.isArray(errors) && refuse(errors[0]),
        complete: () => this.sinks.has(sink) && sink.complete(),
      },
    );
    return () => {
      unsubscribe();
      this.sinks.delete(sink);
      if (this.sinks.size === 0) this.close();
    };
  }

  /** Finds out quickly whether the connection has outlived a spell in the background. */
  probe(): void {
    if (this.isClosed || !this.acknowledged) return;
    this.acknowledged.send('{"type":"ping"}');
    this.expectMessage(Math.min(PROBE_MS, this.settings.timeoutMs));
  }

  close(error?: StolikError): void {
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.silence);
    Promise.resolve(this.client.dispose()).catch(() => {}); // it rejects if it never connected
    if (error || !this.acknowledged) this.client.terminate();
    const sinks = [...this.sinks];
    this.sinks.clear();
    for (const sink of sinks) sink.interrupt(error);
    if (error) this.report(false);
  }

  private expectMessage(ms: number): void {
    clearTimeout(this.silence);
    if (this.isClosed) return;
    this.silence = setTimeout(() => this.close(noAnswer(`the socket was silent for ${ms} ms.`)), ms);
  }
}

function errorOfClosing({ code, reason }: CloseEvent): StolikError {
  if (REFUSING_CLOSE_CODES.includes(code)) return new StolikError({ code: "INVALID_INPUT", message: reason });
  return noAnswer(`the socket closed with ${code} ${reason}`);
}
