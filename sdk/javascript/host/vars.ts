/** The variables of the host and task, for lookups and controller halves. */

import * as host from "drover:plugin/vars@0.1.0";
import { decode } from "../values/decode.js";
import { defined } from "../values/marker.js";
import type { Value } from "../values/value.js";
import { text } from "./checks.js";

/** Templates that one variable, and throws a `MarkerError` if that fails. Undefined means that it isn't set. */
export function get(name: string): Value | undefined {
  const found = host.get(text(name, "a variable's name"));
  return found === null ? undefined : defined(decode(found));
}

/** Those that are granted. */
export function names(): string[] {
  return host.names();
}
