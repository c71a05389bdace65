// The server's time, worked out from the answers that carry it.

/** After this long any new reading is believed, as the two clocks drift and either may be set. */
const READING_LASTS_MS = 60_000;

export interface Timed {
  deadline: string | null;
  remainingSeconds?: number | null;
}

export class ServerClock {
  private reading?: { offset: number; at: number };

  /** In milliseconds, like `Date.now()`, which stands in until the server has told its time. */
  now(): number {
    return this.reading ? elapsed() + this.reading.offset : Date.now();
  }

  /** What a seat's clock shows. For a match, the time to its earliest deadline. Null if it has none. */
  secondsLeft({ deadline, remainingSeconds }: Timed): number | null {
    return deadline ? Math.max(0, (millisecondsOf(deadline) - this.now()) / 1000) : (remainingSeconds ?? null);
  }

  /** @internal Takes a reading from each `serverTime` in an answer. */
  learnFrom(value: unknown): void {
    if (typeof value !== "object" || value === null) return;
    for (const [name, part] of Object.entries(value)) {
      if (name === "serverTime" && typeof part === "string") this.note(millisecondsOf(part));
      else this.learnFrom(part);
    }
  }

  private note(serverTime: number): void {
    if (Number.isNaN(serverTime)) return;
    const at = elapsed();
    const offset = serverTime - at;
    // An answer is always late, so the one that makes the server's time latest is the truest.
    if (!this.reading || offset > this.reading.offset || at - this.reading.at > READING_LASTS_MS) {
      this.reading = { offset, at };
    }
  }
}

/** Milliseconds on a clock that the device's owner cannot set. */
export function elapsed(): number {
  return globalThis.performance?.now() ?? Date.now();
}

/** The server sends microseconds, and JavaScript promises to read only milliseconds. */
function millisecondsOf(time: string): number {
  return Date.parse(time.replace(/(\.\d{3})\d+/, "$1"));
}
