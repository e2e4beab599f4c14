/** Programs on the machine that the plugin runs on. */

import * as host from "drover:plugin/process@0.1.0";
import { bytesToOctets, octetsToLossyText } from "../utf8.js";
import { data, entries, flag, known, mistyped, optional, text } from "./checks.js";
import { at } from "./results.js";

export type Options = {
  directory?: string | undefined;
  /** Laid over what `env` has. */
  environment?: Record<string, string> | undefined;
  stdin?: string | Uint8Array | undefined;
  /** Callbacks get what it writes while it runs. It is for a module whose result will show the output anyway. */
  live?: boolean | undefined;
};

export type Output = {
  /** The exit code, or minus the number of the signal that ended it. */
  readonly status: number;
  /** With U+FFFD for whatever is not UTF-8. */
  readonly stdout: string;
  readonly stderr: string;
  readonly stdoutBytes: Uint8Array;
  readonly stderrBytes: Uint8Array;
};

/** Waits for the program to end. No shell is involved. It throws only if the program could not start. */
export function run(program: string, args: readonly string[] = [], options: Options = {}): Output {
  if (!Array.isArray(args)) throw mistyped("the arguments", "an array", args);
  const {
    directory,
    environment = {},
    stdin = "",
    live = false,
  } = known(options, ["directory", "environment", "stdin", "live"]);
  const command: host.Command = {
    program,
    arguments: Array.from(args, (argument) => text(argument, "an argument")),
    directory: optional(directory, (path) => text(path, "the directory")),
    environment: entries(environment, "the environment").map(([name, value]) => [name, text(value, name)]),
    stdin: data(stdin, "stdin"),
    live: flag(live, "live"),
  };
  const { status, stdout, stderr } = at(program, () => host.run(command));
  return {
    status,
    get stdout() {
      return octetsToLossyText(bytesToOctets(stdout));
    },
    get stderr() {
      return octetsToLossyText(bytesToOctets(stderr));
    },
    stdoutBytes: stdout,
    stderrBytes: stderr,
  };
}
