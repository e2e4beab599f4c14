/** Messages for the user. */

import * as host from "drover:plugin/log@0.1.0";
import { onceRunning } from "../globals/snapshot.js";

/** Shown from `-vvv`. */
export function debug(message: string): void {
  write("debug", message);
}

/** Shown from `-v`. */
export function info(message: string): void {
  write("info", message);
}

/** Always shown, once for each distinct text. */
export function warning(message: string): void {
  write("warning", message);
}

function write(level: host.Level, message: string): void {
  const line = String(message).toWellFormed();
  onceRunning(() => host.write(level, line));
}
