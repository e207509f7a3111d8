/** The entry of `key`, made on first use. */
export function remembered<K extends object, V>(memory: WeakMap<K, V>, key: K, make: () => V): V {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as V;
}

export function once<T>(work: () => T): () => T {
  let kept: { value: T } | undefined;
  return () => (kept ??= { value: work() }).value;
}

/** Results that last as long as the object that owns this cache. A key is the function that makes the result, or the one thing that it depends on. */
export class Cache {
  private readonly entries = new Map<unknown, unknown>();

  of<V>(key: object, make: () => V): V {
    if (!this.entries.has(key)) this.entries.set(key, make());
    return this.entries.get(key) as V;
  }

  /** Keeps only a finished result, so that a caller who cancels fails no other caller. */
  async ofAsync<V>(key: object, make: () => Promise<V>): Promise<V> {
    if (!this.entries.has(key)) this.entries.set(key, await make());
    return this.entries.get(key) as V;
  }
}
