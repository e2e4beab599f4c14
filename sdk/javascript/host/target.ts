/** The task's target, for a module's controller half. */

import * as host from "drover:plugin/target@0.1.0";
import type { ModuleResult } from "../kinds/module.js";
import { decode } from "../values/decode.js";
import { encode } from "../values/encode.js";
import { isMapping, type Mapping } from "../values/value.js";
import { data, entries, text } from "./checks.js";
import { orFailure } from "./results.js";

/** Contents, or a file on the controller, which is streamed and never enters the plugin's memory. */
export type Attachment = string | Uint8Array | { file: string };

/** Runs the target half of a module in the task's modes, and returns its result, failed or not. */
export function runModule(
  name: string,
  args: Mapping = {},
  attachments: Record<string, Attachment> = {},
): ModuleResult {
  const sent = entries(attachments, "the attachments").map(([name, attached]) => ({
    name,
    content: content(attached),
  }));
  return decode(orFailure(() => host.runModule(text(name, "a module's name"), encode(args), sent))) as ModuleResult;
}

/** Streams a file from the target to a path on the controller, which it replaces atomically. */
export function receive(source: string, destination: string): void {
  orFailure(() => host.receive(text(source, "the source"), text(destination, "the destination")));
}

/** Closes the connection. The next call opens a new one. */
export function reconnect(): void {
  host.reconnect();
}

function content(attached: unknown): host.Content {
  if (isMapping(attached)) return { tag: "file", val: text(attached.file, "an attachment's file") };
  return { tag: "bytes", val: data(attached, "an attachment") };
}
