/** The errors that a plugin means to throw. Users see their messages, and no stack. */

import type { Mapping } from "./values/value.js";

export type FailureOptions = {
  /** What the user can do about it. */
  hint?: string | undefined;
  /** More keys, such as `rc`, for the result of a module that fails with this. */
  result?: Mapping | undefined;
  cause?: unknown;
};

/** Why a call failed, for the user to read. */
export class Failure extends Error {
  override name = "Failure";
  hint: string | undefined;
  result: Mapping | undefined;

  constructor(message: string, options: FailureOptions = {}) {
    super(message, options);
    this.hint = options.hint;
    this.result = options.result;
  }
}

export type ErrorKind =
  | "not-found"
  | "permission-denied"
  | "already-exists"
  | "not-a-directory"
  | "is-a-directory"
  | "directory-not-empty"
  | "crosses-devices"
  | "busy"
  | "read-only-filesystem"
  | "storage-full"
  | "link-loop"
  | "invalid-input"
  | "unsupported"
  | "connection-refused"
  | "timed-out"
  | "other";

/** What the operating system refused. */
export class OsError extends Failure {
  override name = "OsError";
  /** The same on every system. */
  readonly kind: ErrorKind;
  /** The system's own number, or 0 where drover refused by itself. */
  readonly errno: number;
  /** The file, program or address concerned. */
  readonly path: string | undefined;

  constructor(cause: { kind: ErrorKind; errno: number; message: string }, path?: string) {
    super(path === undefined ? cause.message : `${cause.message}: ${JSON.stringify(path)}`);
    this.kind = cause.kind;
    this.errno = cause.errno;
    this.path = path;
  }
}
