/** Environment variables. For a module, the task's `environment` is laid over the target's. */

import * as host from "drover:plugin/env@0.1.0";
import { text } from "./checks.js";

export function get(name: string): string | undefined {
  return host.get(text(name, "a variable's name")) ?? undefined;
}

/** Those that are granted. */
export function all(): Record<string, string> {
  return Object.fromEntries(host.all());
}
