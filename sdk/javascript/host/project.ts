/** The playbook's files and inventory, for lookups and controller halves. */

import * as host from "drover:plugin/project@0.1.0";
import { Failure } from "../errors.js";
import { decode } from "../values/decode.js";
import { encode } from "../values/encode.js";
import { defined } from "../values/marker.js";
import type { Mapping, Value } from "../values/value.js";
import { flag, known, oneOf, optional, text } from "./checks.js";
import { orFailure, orThrow } from "./results.js";

export type Delimiters = { start: string; end: string };

/** The defaults are the `template` module's. A `#jinja2:` header in the file overrides these. */
export type RenderOptions = {
  /** Laid over the task's variables. They are data, not templates. */
  variables?: Mapping | undefined;
  trimBlocks?: boolean | undefined;
  lstripBlocks?: boolean | undefined;
  newline?: "lf" | "cr" | "crlf" | undefined;
  block?: Delimiters | undefined;
  variable?: Delimiters | undefined;
  comment?: Delimiters | undefined;
};

/** The folder of the task's playbook, even in a role. */
export function baseDirectory(): string {
  return host.baseDirectory();
}

/** The task's action as it is written, or undefined outside a task. */
export function taskAction(): string | undefined {
  return host.taskAction() ?? undefined;
}

/** Finds a file as Ansible does, first under a folder such as `files`. The `Failure` lists every path tried. */
export function findFile(folder: string, name: string): string {
  return orThrow(
    () => host.findFile(text(folder, "the folder"), text(name, "the name")),
    (tried: string[]) => new Failure(`can't find ${JSON.stringify(name)}`, { hint: `tried:\n  ${tried.join("\n  ")}` }),
  );
}

export function readFile(path: string): Uint8Array {
  return orFailure(() => host.readFile(text(path, "a path")));
}

/** Gives text, or whatever a lone expression gives. It throws a `MarkerError` if the template used one. */
export function renderFile(path: string, options: RenderOptions = {}): Value {
  known(options, ["variables", "trimBlocks", "lstripBlocks", "newline", "block", "variable", "comment"]);
  const checked: host.RenderOptions = {
    variables: optional(options.variables, encode),
    trimBlocks: flag(options.trimBlocks ?? true, "trimBlocks"),
    lstripBlocks: flag(options.lstripBlocks ?? false, "lstripBlocks"),
    newline: oneOf(options.newline ?? "lf", "newline", ["lf", "cr", "crlf"]),
    block: optional(options.block, delimiters),
    variable: optional(options.variable, delimiters),
    comment: optional(options.comment, delimiters),
  };
  return defined(decode(orFailure(() => host.renderFile(text(path, "a path"), checked))));
}

/** The names of the inventory's hosts that match a pattern. It needs the variable `groups`. */
export function matchHosts(pattern: string): string[] {
  return orFailure(() => host.matchHosts(text(pattern, "the pattern")));
}

/** A setting's `value` and `origin`, or null if there is no such setting. It needs `ini` for that name. */
export function setting(name: string): Value {
  return decode(orFailure(() => host.setting(text(name, "the name"))));
}

function delimiters({ start, end }: Delimiters): Delimiters {
  return { start: text(start, "a delimiter"), end: text(end, "a delimiter") };
}
