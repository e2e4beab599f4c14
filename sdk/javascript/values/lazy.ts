/** Mappings such as `hostvars`, which drover works out one entry at a time. They read as plain objects. */

import * as host from "drover:plugin/mappings@0.1.0";
import { decode } from "./decode.js";
import { encode } from "./encode.js";
import { defined } from "./marker.js";
import type { Mapping, Scalar, Value } from "./value.js";

const sources = new WeakMap<object, Source>();

/** A later call gives the same handles to other mappings. */
let generation = 0;

export function expireLazyMappings(): void {
  generation++;
}

/** The handle and type name, if it is a lazy mapping. */
export function lazyReference(mapping: object): [number, string] | undefined {
  const source = sources.get(mapping);
  return source && [source.handle, source.typeName];
}

export function lazyMapping(handle: number, typeName: string): Mapping {
  const source = new Source(handle, typeName);
  const refuse = (): never => {
    throw new TypeError(`${typeName} is read-only: change a copy, such as { ...mapping }`);
  };
  const mapping = new Proxy<Mapping>(
    {},
    {
      get(plain, key) {
        const entry = source.entry(key);
        return entry === undefined ? Reflect.get(plain, key) : defined(entry);
      },
      has: (_, key) => source.has(key),
      ownKeys: () => [...source.keys.keys()],
      // A getter, so that listing the keys evaluates no template.
      getOwnPropertyDescriptor: (_, key) =>
        source.has(key) ? { get: () => defined(source.entry(key)), enumerable: true, configurable: true } : undefined,
      set: refuse,
      defineProperty: refuse,
      deleteProperty: refuse,
      preventExtensions: refuse,
    },
  );
  sources.set(mapping, source);
  return mapping;
}

class Source {
  readonly #handle: number;
  readonly #generation = generation;
  #keys: Map<string, Scalar> | undefined;

  constructor(
    handle: number,
    readonly typeName: string,
  ) {
    this.#handle = handle;
  }

  get handle(): number {
    if (this.#generation !== generation) throw new TypeError(`${this.typeName} was kept from an earlier call`);
    return this.#handle;
  }

  /** By their names as properties. */
  get keys(): Map<string, Scalar> {
    this.#keys ??= new Map((decode(host.keys(this.handle)) as Scalar[]).map((key) => [String(key), key]));
    return this.#keys;
  }

  /** `hostvars` has an implicit localhost that it doesn't list. */
  has(name: string | symbol): boolean {
    return typeof name === "string" && (this.keys.has(name) || this.entry(name) !== undefined);
  }

  entry(name: string | symbol): Value | undefined {
    if (typeof name === "symbol") return undefined;
    const get = (key: Scalar | undefined) => (key === undefined ? null : host.get(this.handle, encode(key)));
    const found = get(name) ?? get(this.keys.get(name));
    return found === null ? undefined : decode(found);
  }
}
