/** Writes CBOR for drover. */

import { Failure } from "../errors.js";
import { bytesToOctets, octetsToBytes, textToOctets } from "../utf8.js";
import { Major, Simple, Tag } from "./cbor.js";
import { lazyReference } from "./lazy.js";
import { defined, Marker, peek } from "./marker.js";
import { Float, isMapping, omit, Timestamp, typeName } from "./value.js";

/** As deep as drover reads. */
const MAX_DEPTH = 200;

const scratch = new DataView(new ArrayBuffer(8));

export function encode(value: unknown): Uint8Array {
  return octetsToBytes(item(value, []));
}

function item(value: unknown, parents: object[]): string {
  const octets = scalar(value);
  if (octets !== undefined) return octets;
  if (value === omit) return head(Major.tag, Tag.omit) + head(Major.simple, Simple.null);
  if (value instanceof Marker) return head(Major.tag, Tag[value.kind]) + item(value.reason, parents);
  if (!(Array.isArray(value) || value instanceof Map || isMapping(value))) {
    const hint = "use null, booleans, numbers, strings, Uint8Arrays, Dates, arrays, plain objects and Maps";
    throw new Failure(`a value of type ${typeName(value)} can't be passed to drover`, { hint });
  }
  if (parents.includes(value)) throw new Failure("a value that contains itself can't be passed to drover");
  if (parents.length >= MAX_DEPTH) throw new Failure(`a value can't be nested more than ${MAX_DEPTH} deep`);
  parents.push(value);
  const contents = Array.isArray(value) ? array(value, parents) : map(value, parents);
  parents.pop();
  return contents;
}

function array(items: unknown[], parents: object[]): string {
  const parts = [head(Major.array, items.length)];
  for (let index = 0; index < items.length; index++) parts.push(item(peek(items, index), parents));
  return parts.join("");
}

function map(source: object, parents: object[]): string {
  const reference = lazyReference(source);
  if (reference) return head(Major.tag, Tag.lazy) + array(reference, parents);
  // A subclass's own iterator would throw at a marker.
  const entries: Iterable<[unknown, unknown]> =
    source instanceof Map
      ? Map.prototype.entries.call(source)
      : Object.keys(source).map((key) => [key, peek(source, key)]);
  const parts = [];
  for (const [key, value] of entries) {
    const octets = scalar(key);
    if (octets === undefined) throw new Failure(`a map's key can't be of type ${typeName(defined(key))}`);
    if (value !== undefined) parts.push(octets + item(value, parents));
  }
  return head(Major.map, parts.length) + parts.join("");
}

function scalar(value: unknown): string | undefined {
  if (typeof value === "string") return sized(Major.text, textToOctets(value));
  if (typeof value === "number") return Number.isSafeInteger(value) ? integer(value) : float(value);
  if (typeof value === "boolean") return head(Major.simple, value ? Simple.true : Simple.false);
  if (typeof value === "bigint") return bigInteger(value);
  if (value === null) return head(Major.simple, Simple.null);
  if (value instanceof Float) return float(value.valueOf());
  if (value instanceof Uint8Array) return sized(Major.bytes, bytesToOctets(value));
  if (value instanceof Date) return scalar(timestamp(value));
  if (value instanceof Timestamp) return head(Major.tag, value.hasTime ? Tag.time : Tag.date) + scalar(`${value}`);
  return undefined;
}

/** Spelt as Python spells it, like the times that come from a playbook. */
function timestamp(date: Date): Timestamp {
  return new Timestamp(date.toISOString().replace(".000Z", "+00:00").replace("Z", "000+00:00"));
}

function integer(value: number): string {
  return value < 0 ? head(Major.negative, -1 - value) : head(Major.unsigned, value);
}

function bigInteger(value: bigint): string {
  const magnitude = value < 0n ? -1n - value : value;
  if (magnitude < 2n ** 64n) return head(value < 0n ? Major.negative : Major.unsigned, magnitude);
  const digits = magnitude.toString(16);
  const octets = bytesToOctets(Uint8Array.fromHex(digits.length % 2 === 0 ? digits : `0${digits}`));
  return head(Major.tag, value < 0n ? Tag.bigNegative : Tag.bigUnsigned) + sized(Major.bytes, octets);
}

function float(value: number): string {
  scratch.setFloat64(0, value);
  return withScratch((Major.simple << 5) | Simple.double);
}

function sized(major: number, octets: string): string {
  return head(major, octets.length) + octets;
}

function head(major: number, argument: number | bigint): string {
  const [first, small] = [major << 5, Number(argument)];
  if (small < 24) return String.fromCharCode(first | small);
  if (small < 2 ** 8) return String.fromCharCode(first | 24, small);
  if (small < 2 ** 16) return String.fromCharCode(first | 25, small >> 8, small & 0xff);
  scratch.setBigUint64(0, BigInt(argument));
  return withScratch(first | 27);
}

function withScratch(first: number): string {
  return String.fromCharCode(first) + bytesToOctets(new Uint8Array(scratch.buffer));
}
