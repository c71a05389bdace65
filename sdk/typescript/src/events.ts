// Calls the listeners of one event.

export class Emitter<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Gives the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    const own = (value: Value) => listener(value);
    this.listeners.add(own);
    return () => void this.listeners.delete(own);
  }

  emit(value: Value): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}
