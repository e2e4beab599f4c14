/** The terminal, for callbacks. */

import * as host from "drover:plugin/display@0.1.0";
import { known, oneOf, optional } from "./checks.js";

const COLORS = [
  "red",
  "bright-red",
  "green",
  "yellow",
  "blue",
  "magenta",
  "bright-magenta",
  "cyan",
  "white",
  "gray",
] as const;

export type Color = (typeof COLORS)[number];

export type Style = { color?: Color | undefined; channel?: "stdout" | "stderr" | undefined };

/** Adds no line end. drover escapes control characters, and drops the colour where the user wants none. */
export function write(text: string, style: Style = {}): void {
  const { color, channel = "stdout" } = known(style, ["color", "channel"]);
  host.write(
    oneOf(channel, "the channel", ["stdout", "stderr"]),
    String(text).toWellFormed(),
    optional(color, (name) => oneOf(name, "the color", COLORS)),
  );
}

export function line(text = "", style: Style = {}): void {
  write(text, style);
  write("\n", { channel: style.channel });
}

/** The terminal's width, or undefined where stdout is not one. */
export function columns(): number | undefined {
  return host.columns() ?? undefined;
}

/** Whether colours are shown. */
export function colored(): boolean {
  return host.colored();
}
