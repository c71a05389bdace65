// The updates of one subscription, read with `for await` or with callbacks.

export interface Stream<Update> extends AsyncIterable<Update> {
  /** Waits for each call of `onUpdate` before the next. Gives a function that closes the stream. */
  listen(onUpdate: (update: Update) => unknown, onError: (error: Error) => void): () => void;
  close(): void;
}

export interface Pacing<Update> {
  /** Makes one update of two that wait for the reader. */
  merge?(earlier: Update, later: Update): Update;
  /** Holds an update back for the next one. */
  isOutdated?(update: Update): boolean;
}

export class UpdateQueue<Update> implements Stream<Update> {
  private updates: Update[] = [];
  private ending?: { error?: unknown };
  private hasReader = false;
  private wakeReader?: () => void;
  private stop?: () => void;

  /** `start` is called when the stream is first read, and gives the function that stops it. */
  constructor(
    private readonly start: () => () => void,
    private readonly pacing: Pacing<Update>,
  ) {}

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  push(update: Update): void {
    if (this.ending) return;
    const earlier = this.pacing.merge && this.updates.pop();
    this.updates.push(earlier ? this.pacing.merge!(earlier, update) : update);
    this.wakeReader?.();
  }

  /** The reader still gets what is waiting, and then the error. */
  end(error?: unknown): void {
    if (this.ending) return;
    this.ending = { error };
    this.stop?.();
    this.wakeReader?.();
  }

  close(): void {
    this.end();
    this.updates = [];
    this.ending = {};
  }

  listen(onUpdate: (update: Update) => unknown, onError: (error: Error) => void): () => void {
    if (typeof onError !== "function") throw new TypeError("listen() needs a second function, for an error.");
    this.open();
    const read = async () => {
      for (let next = await this.next(); !next.done; next = await this.next()) await onUpdate(next.value);
    };
    read().catch((error) => {
      this.close();
      onError(error);
    });
    return () => this.close();
  }

  [Symbol.asyncIterator](): AsyncIterator<Update> {
    this.open();
    return {
      next: () => this.next(),
      return: async () => {
        this.close();
        return { done: true, value: undefined };
      },
    };
  }

  private open(): void {
    if (this.hasReader) throw new TypeError("A stream has one reader. Follow it again for another.");
    this.hasReader = true;
    if (!this.ending) this.stop = this.start();
  }

  private async next(): Promise<IteratorResult<Update, undefined>> {
    while (!this.ending && (this.updates.length === 0 || this.pacing.isOutdated?.(this.updates[0]!))) {
      await new Promise<void>((resolve) => (this.wakeReader = resolve));
    }
    if (this.updates.length > 0) return { done: false, value: this.updates.shift()! };
    if (this.ending?.error) throw this.ending.error;
    return { done: true, value: undefined };
  }
}
