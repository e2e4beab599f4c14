/** What happens around every call from drover. */

import { Failure } from "../errors.js";
import { leaveSnapshot } from "../globals/snapshot.js";
import { explain } from "../stack.js";
import { encode } from "../values/encode.js";
import { expireLazyMappings } from "../values/lazy.js";
import { defined, MarkerError } from "../values/marker.js";
import { typeName } from "../values/value.js";

/** Runs an export. The bindings make a `failure` of the record that this throws. */
export function serve<Reply>(call: () => Reply): Reply {
  try {
    leaveSnapshot();
    return call();
  } catch (error) {
    const { message, hint } = error instanceof Failure ? error : new Failure(explain(error));
    throw { message: String(message).toWellFormed(), hint: hint ? String(hint).toWellFormed() : null };
  } finally {
    expireLazyMappings();
  }
}

/** The same, for an export whose result is the marker that it used, if it used one. */
export function serveValue(call: () => unknown): Uint8Array {
  return serve(() => {
    try {
      return encode(call());
    } catch (error) {
      if (error instanceof MarkerError) return encode(error.marker);
      throw error;
    }
  });
}

/** The runtime has no event loop, so nothing after an `await` would run in time. */
export function synchronous<Result>(result: Result): Result {
  if (!(result instanceof Promise)) return result;
  throw new Failure("the plugin returned a promise, and promises are not supported", {
    hint: "remove `async` and `await`: all of drover's functions are synchronous",
  });
}

/** The error for a handler that returned the wrong type. */
export function wrongResult(handler: string, expected: string, result: unknown): Failure {
  return new Failure(`${handler} must return ${expected}, not ${typeName(defined(synchronous(result)))}`);
}
