/** Jinja filters and tests. */

import { decode } from "../values/decode.js";
import type { Mapping, Value } from "../values/value.js";
import { serve, serveValue, synchronous, wrongResult } from "./boundary.js";
import { checkHandler, Registry } from "./registry.js";
import { Signature } from "./signature.js";

/** As a method, it lets an author declare narrower parameters. Nothing checks those at run time. */
type Handler<Result> = { handle(...values: Value[]): Result }["handle"];

type Bound = (positional: Uint8Array, keywords: Uint8Array) => unknown;

const filters = new Registry<Bound>("filter");
const tests = new Registry<Bound>("test");

/**
 * Registers a filter.
 *
 * @param parameters Names the handler's parameters, the input first. `"name?"` may be left out, `"*name"` takes
 * the other arguments as an array, and `"**name"` the other keywords as an object.
 * @example filter("indent", ["text", "width?"], (text: string, width: number = 4) => " ".repeat(width) + text);
 */
export function filter(name: string, parameters: readonly string[], handler: Handler<Value>): void {
  filters.add(name, bind(new Signature(parameters), checkHandler(handler)));
}

/** Registers a test. Its parameters are as for {@link filter}. */
export function test(name: string, parameters: readonly string[], handler: Handler<boolean>): void {
  tests.add(name, bind(new Signature(parameters), checkHandler(handler)));
}

function bind(signature: Signature, handler: Handler<unknown>): Bound {
  return (positional, keywords) =>
    handler(...(signature.bind(decode(positional) as Value[], decode(keywords) as Mapping) as Value[]));
}

export function applyFilter(name: string, positional: Uint8Array, keywords: Uint8Array): Uint8Array {
  return serveValue(() => {
    const result = filters.get(name)(positional, keywords);
    if (result === undefined) throw wrongResult("a filter", "a value", result);
    return synchronous(result);
  });
}

export function applyTest(name: string, positional: Uint8Array, keywords: Uint8Array): boolean {
  return serve(() => {
    const result = tests.get(name)(positional, keywords);
    if (typeof result !== "boolean") throw wrongResult("a test", "a boolean", result);
    return result;
  });
}
