// Sends queries and mutations over HTTP, and sends them again while that is safe.

import { elapsed, type ServerClock } from "./clock.js";
import { isRepeatable, prepare, type Prepared, type TypedDocument } from "./documents.js";
import { type AnswerError, type ErrorFacts, factsOf, noAnswer, StolikError } from "./errors.js";
import { Emitter } from "./events.js";
import { requestKey } from "./keys.js";
import { checkDuration, type Settings } from "./options.js";
import { isInDoubt, isTooSoon, LONGEST_WAIT_MS, waitMs } from "./retries.js";
import type { Session } from "./session.js";

export interface RequestOptions {
  /** Your own key, to repeat a request that failed with `NO_ANSWER`, even after the app restarts. */
  key?: string;
  /** Overrides the client's judgement of whether a request with no answer may be sent again. */
  repeatable?: boolean;
  retryForMs?: number;
  /** Gives up waiting. It does not undo a request that has been sent. */
  signal?: AbortSignal;
}

interface Call extends RequestOptions {
  /** Sent in place of the session's token. Null sends none. */
  token?: string | null;
}

interface Answer {
  data?: Record<string, unknown> | null;
  errors?: AnswerError[];
}

export class Requests {
  private readonly closed = new Emitter();

  constructor(
    private readonly settings: Settings,
    private readonly session: Session,
    private readonly clock: ServerClock,
  ) {}

  async send<Data, Variables>(document: TypedDocument<Data, Variables>, variables: Variables, call: Call = {}) {
    const prepared = prepare(document);
    if (prepared.kind === "subscription") throw new TypeError("Give a subscription to subscribe(), not request().");
    checkDuration("retryForMs", call.retryForMs ?? 0, 0);
    const waiting = new AbortController();
    const stop = () => waiting.abort();
    const stopListening = this.closed.listen(stop);
    call.signal?.addEventListener("abort", stop);
    if (call.signal?.aborted) stop();
    try {
      const body = JSON.stringify({ query: prepared.query, variables: this.withKeys(prepared, variables, call.key) });
      return (await this.persist(prepared, body, call, waiting.signal)) as Data;
    } finally {
      stopListening();
      call.signal?.removeEventListener("abort", stop);
    }
  }

  close(): void {
    this.closed.emit();
  }

  private withKeys({ fields }: Prepared, variables: unknown, key: string | undefined) {
    const all: Record<string, unknown> = { ...(variables as object) };
    fields.forEach(({ keyVariable }, index) => {
      if (keyVariable) all[keyVariable] ??= (key ?? requestKey(this.settings)) + (index > 0 ? `.${index}` : "");
    });
    return all;
  }

  private async persist(prepared: Prepared, body: string, call: Call, signal: AbortSignal) {
    // Every attempt has the first one's token, so that none is made as another player.
    const token = (call.token === undefined ? (await this.session.load())?.token : call.token) ?? undefined;
    const repeatable = call.repeatable ?? isRepeatable(prepared);
    // Of several mutations, some may have been made before one was refused.
    const isAllOrNothing = prepared.fields.length === 1 && prepared.fields[0]?.name !== "";
    const { timeoutMs } = this.settings;
    const giveUpAt = elapsed() + (call.retryForMs ?? this.settings.retryForMs);
    for (let failures = 0; ; failures++) {
      if (signal.aborted) throw aborted();
      const patience = Math.min(repeatable ? timeoutMs * (failures + 1) : Infinity, giveUpAt - elapsed());
      try {
        return await this.attempt(prepared, body, token, Math.max(patience, timeoutMs), signal);
      } catch (error) {
        if (signal.aborted) throw aborted();
        if (!(error instanceof StolikError)) throw error;
        const mayRetry = isInDoubt(error) ? repeatable : isTooSoon(error) && (repeatable || isAllOrNothing);
        const wait = waitMs(error, failures);
        if (!mayRetry || wait > LONGEST_WAIT_MS || elapsed() + wait > giveUpAt) throw error;
        await sleep(wait, signal);
      }
    }
  }

  private async attempt({ kind }: Prepared, body: string, token: string | undefined, ms: number, signal: AbortSignal) {
    const { response, text } = await this.post(body, token, ms, signal);
    const { data, errors } = readAnswer(response, text);
    const context = { data, requestId: response.headers.get("X-Request-Id") };
    this.clock.learnFrom(data);
    if (errors?.[0]) {
      const error = new StolikError({ ...factsOf(errors[0]), ...context });
      await this.session.heed(error, token);
      throw error;
    }
    const payloads = Object.values(kind === "mutation" ? (data ?? {}) : {}) as ({ error?: ErrorFacts } | null)[];
    const refusal = payloads.find((payload) => payload?.error)?.error;
    if (refusal) throw new StolikError({ ...refusal, ...context });
    return data;
  }

  private async post(body: string, token: string | undefined, ms: number, signal: AbortSignal) {
    const { url, fetch } = this.settings;
    const headers = { ...this.session.headers(token), "Content-Type": "application/json", Accept: "application/json" };
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    const timer = setTimeout(stop, ms);
    signal.addEventListener("abort", stop);
    try {
      const response = await fetch(`${url}/graphql`, { method: "POST", headers, body, signal: attempt.signal });
      return { response, text: await response.text() };
    } catch (error) {
      throw noAnswer(attempt.signal.aborted ? `${url} was silent for ${Math.round(ms)} ms.` : `${error}, at ${url}.`);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
  }
}

function readAnswer({ status, headers }: Response, text: string): Answer {
  try {
    const answer = JSON.parse(text);
    const error = answer.errors?.[0];
    if (error ? typeof error.message === "string" : answer.data && typeof answer.data === "object") return answer;
  } catch {
    // It is a proxy's page, or a Wi-Fi network's.
  }
  const message = `HTTP ${status} came in place of Stolik's answer.`;
  const retryAfterSeconds = Number(/^\d+$/.exec(headers.get("Retry-After") ?? "")?.[0] ?? 0);
  if (status === 429) throw new StolikError({ code: "RATE_LIMITED", message, retryAfterSeconds });
  const isMisdirected = status >= 400 && status < 500 && status !== 408;
  if (isMisdirected) throw new StolikError({ code: "INVALID_INPUT", message: `${message} Is the url right?` });
  throw new StolikError({ code: "NO_ANSWER", message, retryAfterSeconds: retryAfterSeconds || null });
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener("abort", wake);
  });
}

function aborted(): Error {
  return Object.assign(new Error("The request was aborted."), { name: "AbortError" });
}
