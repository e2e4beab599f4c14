/** Time, in milliseconds. */

import * as host from "drover:plugin/clock@0.1.0";
import { amount } from "./checks.js";
import { toDate, toInstant } from "./instant.js";

export type Zone = host.Zone;

export function now(): Date {
  return toDate(host.now());
}

/** Milliseconds since some moment, with a fraction. It never goes back. */
export function monotonic(): number {
  return Number(host.monotonic()) / 1e6;
}

/** It counts towards the limit on time. */
export function sleep(milliseconds: number): void {
  host.sleep(BigInt(Math.ceil(amount(milliseconds, "a duration") * 1e6)));
}

/** This machine's time zone, as it is at that moment. `Date` knows only UTC here. */
export function localZone(moment: Date = now()): Zone {
  return host.localZone(toInstant(moment));
}
