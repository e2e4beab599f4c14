/** The contract's moments, as `Date`s. */

import type { Instant } from "drover:plugin/clock@0.1.0";
import { mistyped } from "./checks.js";

export type { Instant };

export function toDate({ seconds, nanoseconds }: Instant): Date {
  return new Date(Number(seconds) * 1000 + Math.floor(nanoseconds / 1e6));
}

export function toInstant(date: Date): Instant {
  if (!(date instanceof Date)) throw mistyped("a time", "a Date", date);
  if (Number.isNaN(date.getTime())) throw new RangeError("the Date is invalid");
  const seconds = Math.floor(date.getTime() / 1000);
  return { seconds: BigInt(seconds), nanoseconds: (date.getTime() - seconds * 1000) * 1e6 };
}
