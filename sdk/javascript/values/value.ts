/** The values that pass between drover and a plugin. */

import type { Marker } from "./marker.js";

export type Scalar = null | boolean | number | bigint | Float | string | Uint8Array | Timestamp;

export type Value = Scalar | Value[] | Mapping | Map<Scalar, Value> | Marker | typeof omit;

/** A map whose keys are all text. On the way to drover, a property that is undefined is left out. */
export type Mapping = { [key: string]: Value | undefined };

/** Ansible's `omit`. */
export const omit: unique symbol = Symbol("omit");

/** A float that may be whole, such as 2.0, which as a `number` would go back as an integer. */
export class Float extends Number {
  // Without a private member, TypeScript would take any number for a Float.
  declare private readonly float: never;
}

const ISO_8601 = /^(\d{4}-\d\d-\d\d)(T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

/** A date, or a date and time. Unlike a `Date`, it keeps its microseconds and its offset or lack of one. */
export class Timestamp {
  readonly #text: string;

  /** Takes ISO 8601, such as `2024-02-29` or `2024-02-29T10:20:30+05:30`. */
  constructor(text: string) {
    const day = ISO_8601.exec(text)?.[1];
    if (day === undefined || !new Date(day).toJSON()?.startsWith(day)) {
      throw new RangeError(`${JSON.stringify(text)} is not a date or a time in ISO 8601`);
    }
    this.#text = text;
  }

  get hasTime(): boolean {
    return this.#text.includes("T");
  }

  /** One with no offset is taken to be in UTC. */
  toDate(): Date {
    return new Date(/T[\d:.]+$/.test(this.#text) ? `${this.#text}Z` : this.#text);
  }

  toString(): string {
    return this.#text;
  }

  toJSON(): string {
    return this.#text;
  }
}

/** Whether it is a plain object, as maps with text keys and lazy mappings are. */
export function isMapping(value: unknown): value is Mapping {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** For error messages, which must not quote a value that may be a secret. */
export function typeName(value: unknown): string {
  if (value === null) return "null";
  return typeof value === "object" ? Object.getPrototypeOf(value)?.constructor?.name || "Object" : typeof value;
}
