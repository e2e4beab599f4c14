/** Turns the error of a WIT `result`, which the bindings throw as a `payload`, into the SDK's own. */

import { Failure, OsError } from "../errors.js";
import { text } from "./checks.js";

export function orThrow<Result, Payload>(call: () => Result, convert: (payload: Payload) => Error): Result {
  try {
    return call();
  } catch (error) {
    throw error instanceof Error && "payload" in error ? convert(error.payload as Payload) : error;
  }
}

/** For an `os-error`, which then names the path. */
export function at<Result>(path: string, call: (path: string) => Result): Result {
  return orThrow(
    () => call(text(path, "a path")),
    (cause: OsError) => new OsError(cause, path),
  );
}

export function orFailure<Result>(call: () => Result): Result {
  return orThrow(call, ({ message, hint }: Failure) => new Failure(message, { hint: hint ?? undefined }));
}
