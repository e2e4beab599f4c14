/** `lookup()`, `query()` and `with_` loops. */

import { decode } from "../values/decode.js";
import type { Mapping, Value } from "../values/value.js";
import { serveValue, wrongResult } from "./boundary.js";
import { Registry } from "./registry.js";

const lookups = new Registry<(terms: never, options: never) => unknown>("lookup");

/** Registers a lookup. drover checks its options against plugin.toml, but not its terms. */
export function lookup<Terms = Value[], Options = Mapping>(
  name: string,
  handler: (terms: Terms, options: Options) => Value[],
): void {
  lookups.add(name, handler);
}

export function runLookup(name: string, terms: Uint8Array, options: Uint8Array): Uint8Array {
  return serveValue(() => {
    const items = lookups.get(name)(decode(terms) as never, decode(options) as never);
    if (!Array.isArray(items)) throw wrongResult("a lookup", "an array", items);
    return items;
  });
}
