// The one error that a call or a stream fails with.

import type { ErrorCode } from "./generated.js";

/** The server's codes, and `NO_ANSWER` for a request that may or may not have reached it. */
export type StolikErrorCode = ErrorCode | "INTERNAL_ERROR" | "NO_ANSWER";

export interface ErrorFacts {
  code: StolikErrorCode;
  message: string;
  rule?: string | null;
  field?: string | null;
  retryAfterSeconds?: number | null;
  requestId?: string | null;
  data?: unknown;
}

/** An item of a GraphQL answer's `errors`. */
export interface AnswerError {
  message: string;
  extensions?: Partial<ErrorFacts>;
}

export class StolikError extends Error {
  override readonly name = "StolikError";
  readonly code: StolikErrorCode;
  /** The rule of the game or the limit that was broken, such as `OFF_BOARD`. */
  readonly rule?: string;
  /** The argument at fault. */
  readonly field?: string;
  readonly retryAfterSeconds?: number;
  /** Finds the request in the server's log. */
  readonly requestId?: string;
  /** Whatever else the answer held, such as the results of the operation's other mutations. */
  readonly data?: unknown;

  constructor(facts: ErrorFacts) {
    super(facts.message);
    this.code = facts.code;
    this.rule = facts.rule ?? undefined;
    this.field = facts.field ?? undefined;
    this.retryAfterSeconds = facts.retryAfterSeconds ?? undefined;
    this.requestId = facts.requestId ?? undefined;
    this.data = facts.data ?? undefined;
  }
}

/** Whether the server refused with one of these codes. */
export function hasCode(error: unknown, ...codes: StolikErrorCode[]): error is StolikError {
  return error instanceof StolikError && codes.includes(error.code);
}

export function factsOf({ message, extensions }: AnswerError): ErrorFacts {
  return { ...extensions, code: extensions?.code ?? "INTERNAL_ERROR", message };
}

export function noAnswer(cause: string): StolikError {
  return new StolikError({ code: "NO_ANSWER", message: `The server did not answer: ${cause}` });
}
