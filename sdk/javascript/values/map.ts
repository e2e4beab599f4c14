/** Chooses how a map appears. */

import { GuardedMap, Marker, setEntry } from "./marker.js";
import type { Mapping, Scalar, Value } from "./value.js";

export function buildMap(entries: [Scalar, Value][]): Mapping | Map<Scalar, Value> {
  const mapping: Mapping = {};
  const keys: string[] = [];
  for (const [key, value] of entries) {
    if (typeof key !== "string") {
      return entries.some(([, entry]) => entry instanceof Marker) ? new GuardedMap(entries) : new Map(entries);
    }
    if (key === "__proto__" || value instanceof Marker) setEntry(mapping, key, value);
    else mapping[key] = value;
    keys.push(key);
  }
  return Object.keys(mapping).every((key, index) => key === keys[index]) ? mapping : ordered(mapping, keys);
}

/** An object lists keys such as "10" first, and by size. Only a proxy can list them as they came. */
function ordered(mapping: Mapping, keys: string[]): Mapping {
  const order = new Set<string | symbol>(keys);
  return new Proxy(mapping, {
    ownKeys: () => [...order],
    defineProperty: (target, key, descriptor) => Reflect.defineProperty(target, key, descriptor) && !!order.add(key),
    deleteProperty(target, key) {
      const isDeleted = Reflect.deleteProperty(target, key);
      if (isDeleted) order.delete(key);
      return isDeleted;
    },
  });
}
