/** The system's secure source of random numbers. */

import * as host from "drover:plugin/random@0.1.0";
import { whole } from "./checks.js";

/** At most 1 MiB a call. */
export function bytes(count: number): Uint8Array {
  return host.bytes(whole(count, "the count", 2 ** 20));
}
