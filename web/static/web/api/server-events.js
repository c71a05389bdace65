// Reads `text/event-stream` as Stolik writes it. `EventSource` cannot send a token.

/** Gives `{ id, event, data }` for each event, and `{}` for a comment, which is a sign of life. */
export async function* eventsIn(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const fields = block.split("\n").flatMap((line) => {
        const field = line.match(/^(\w+): ?(.*)$/s);
        return field ? [field.slice(1)] : [];
      });
      yield Object.fromEntries(fields);
    }
  }
}
