/** A stream's chunks. `feeding` is the work that writes to it, whose failure is the stream's. */
export async function* streamChunks(stream: ReadableStream<Uint8Array>, feeding: Promise<unknown>) {
  const reader = stream.getReader();
  const stop = () => reader.cancel().catch(() => {});
  feeding.catch(stop);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    await feeding;
  } finally {
    await stop();
  }
}

/** The bytes that a gzip file holds. Its checksum is tested at the end. */
export function gunzipped(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  async function feed() {
    const writer = writable.getWriter();
    for await (const chunk of packed) await writer.write(chunk as Uint8Array<ArrayBuffer>);
    await writer.close();
  }
  return streamChunks(readable, feed());
}
