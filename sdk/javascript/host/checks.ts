/** Checks what an author passes to drover. The bindings would trap at a wrong type, or wrap a number around. */

import { octetsToBytes, textToOctets, wellFormed } from "../utf8.js";
import { defined } from "../values/marker.js";
import { Float, isMapping, typeName } from "../values/value.js";

const MAX_U32 = 2 ** 32 - 1;

export function mistyped(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${expected}, not ${typeName(defined(value))}`);
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string") throw mistyped(name, "a string", value);
  return wellFormed(value);
}

export function flag(value: unknown, name: string): boolean {
  if (typeof value !== "boolean") throw mistyped(name, "a boolean", value);
  return value;
}

export function amount(value: unknown, name: string, most = MAX_U32): number {
  if (typeof value !== "number" && !(value instanceof Float)) throw mistyped(name, "a number", value);
  if (!(+value >= 0 && +value <= most)) throw new RangeError(`${name} must be from 0 to ${most}, not ${value}`);
  return +value;
}

export function whole(value: unknown, name: string, most = MAX_U32): number {
  const number = amount(value, name, most);
  if (!Number.isInteger(number)) throw new RangeError(`${name} must be a whole number, not ${number}`);
  return number;
}

/** The bindings read a `u32` as an `s32`, and would turn any above 2^31 into the largest of those. */
export function u32(value: unknown, name: string): number {
  return whole(value, name) | 0;
}

/** The bindings give a `u32` as an `s32` too. */
export function unsigned(number: number): number {
  return number >>> 0;
}

export function milliseconds(timeout: unknown): number {
  return u32(Math.ceil(amount(timeout, "the timeout")), "the timeout");
}

export function permissions(mode: unknown): number {
  return whole(mode, "a mode", 0o7777);
}

/** Text is written as UTF-8. */
export function data(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") return octetsToBytes(textToOctets(value));
  if (!(value instanceof Uint8Array)) throw mistyped(name, "a string or a Uint8Array", value);
  return value;
}

export function oneOf<Choice>(value: Choice, name: string, choices: readonly Choice[]): Choice {
  if (!choices.includes(defined(value))) throw new RangeError(`${name} must be one of: ${choices.join(", ")}`);
  return value;
}

/** For an `option`, whose none is null. */
export function optional<Given, Checked>(value: Given | undefined, check: (value: Given) => Checked): Checked | null {
  return value === undefined || value === null ? null : check(value);
}

export function entries<Entry>(value: Record<string, Entry>, name: string): [string, Entry][] {
  if (!isMapping(value)) throw mistyped(name, "a plain object", value);
  return Object.entries<Entry>(value).map(([key, entry]) => [wellFormed(key), entry]);
}

/** Refuses an option that would otherwise be ignored, such as Node's `cwd`. */
export function known<Options extends object>(options: Options, names: (keyof Options & string)[]): Options {
  const stranger = entries(options as Record<string, unknown>, "the options").find(
    ([name]) => !(names as string[]).includes(name),
  );
  if (stranger) throw new TypeError(`there is no option '${stranger[0]}', only: ${names.join(", ")}`);
  return options;
}
