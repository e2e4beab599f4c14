/**
 * Values that are undefined, or whose template failed.
 *
 * Nothing can make `if (value)` or `value === 1` throw. So a marker inside a container is kept behind a
 * getter, which throws before the plugin can draw a wrong conclusion from it.
 */

import { Failure } from "../errors.js";

/** Stands for a value that is missing. Any use but to pass it along throws a `MarkerError`. */
export class Marker {
  constructor(
    readonly kind: "undefined" | "failed",
    readonly reason: string,
  ) {
    // biome-ignore lint/correctness/noConstructorReturn: only a proxy sees every use
    return new Proxy(Object.freeze(this), TRAPS);
  }
}

/** The plugin used a marker. Unless it catches this, the marker is the result of the call. */
export class MarkerError extends Failure {
  override name = "MarkerError";

  constructor(readonly marker: Marker) {
    super(marker.reason);
  }
}

function refuse({ kind, reason }: Marker): never {
  throw new MarkerError(new Marker(kind, reason));
}

const TRAPS: ProxyHandler<Marker> = {
  get: (marker, key) => (key === "kind" || key === "reason" ? marker[key] : refuse(marker)),
  has: refuse,
  ownKeys: refuse,
  set: refuse,
};

export function defined<T>(value: T): Exclude<T, Marker> {
  if (value instanceof Marker) throw new MarkerError(value);
  return value as Exclude<T, Marker>;
}

/** Adds an entry, even one named `__proto__`. */
export function setEntry(container: object, key: string | number, value: unknown): void {
  const access =
    value instanceof Marker
      ? { get: () => defined(value), set: (other: unknown) => setEntry(container, key, other) }
      : { value, writable: true };
  Object.defineProperty(container, key, { ...access, enumerable: true, configurable: true });
}

/** Reads an entry that may be a marker. */
export function peek(container: object, key: string | number): unknown {
  try {
    return Reflect.get(container, key);
  } catch (error) {
    if (error instanceof MarkerError) return error.marker;
    throw error;
  }
}

/** Makes the markers in an array throw when they are read. */
export function guardItems<T>(items: T[]): T[] {
  items.forEach((item, index) => {
    if (item instanceof Marker) setEntry(items, index, item);
  });
  return items;
}

/** The same for a `Map`, which has no getters. */
export class GuardedMap<Key, Entry> extends Map<Key, Entry> {
  override get(key: Key): Entry | undefined {
    return defined(super.get(key));
  }

  override entries(): MapIterator<[Key, Entry]> {
    return super.entries().map(([key, entry]): [Key, Entry] => [key, defined(entry)]);
  }

  override values(): MapIterator<Entry> {
    return super.values().map(defined);
  }

  override forEach(visit: (entry: Entry, key: Key, map: Map<Key, Entry>) => void, self?: unknown): void {
    for (const [key, entry] of this) visit.call(self, entry, key, this);
  }

  override [Symbol.iterator](): MapIterator<[Key, Entry]> {
    return this.entries();
  }
}
