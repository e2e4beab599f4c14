/** Reads the CBOR that drover sends. */

import { bytesToOctets, octetsToLossyText } from "../utf8.js";
import { Major, Simple, Tag } from "./cbor.js";
import { lazyMapping } from "./lazy.js";
import { buildMap } from "./map.js";
import { guardItems, Marker } from "./marker.js";
import { Float, omit, type Scalar, Timestamp, type Value } from "./value.js";

const INDEFINITE = 31;
const BREAK = 0xff;

export function decode(bytes: Uint8Array): Value {
  return new Decoder(bytes).value();
}

class Decoder {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #octets: string;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#octets = bytesToOctets(bytes);
  }

  value(): Value {
    const head = this.#view.getUint8(this.#position++);
    const [major, detail] = [head >> 5, head & 31];
    if (major === Major.simple) return this.#simple(detail);
    const argument = this.#argument(detail);
    switch (major) {
      case Major.unsigned:
        return argument;
      case Major.negative:
        return typeof argument === "number" && argument < 2 ** 32 ? -1 - argument : narrow(-1n - BigInt(argument));
      case Major.bytes:
        return this.#bytes.slice(this.#advance(Number(argument)), this.#position);
      case Major.text:
        return octetsToLossyText(this.#octets.slice(this.#advance(Number(argument)), this.#position));
      case Major.array:
        return this.#array(Number(argument));
      case Major.map:
        return this.#map(Number(argument));
      default:
        return tagged(Number(argument), this.value());
    }
  }

  /** Returns the position before the step. */
  #advance(count: number): number {
    this.#position += count;
    return this.#position - count;
  }

  #argument(detail: number): number | bigint {
    if (detail < 24) return detail;
    if (detail === 24) return this.#view.getUint8(this.#advance(1));
    if (detail === 25) return this.#view.getUint16(this.#advance(2));
    if (detail === 26) return this.#view.getUint32(this.#advance(4));
    if (detail === INDEFINITE) return Infinity;
    return narrow(this.#view.getBigUint64(this.#advance(8)));
  }

  #simple(detail: number): Value {
    if (detail === Simple.false || detail === Simple.true) return detail === Simple.true;
    if (detail === Simple.null) return null;
    if (detail === Simple.half) return float(this.#view.getFloat16(this.#advance(2)));
    if (detail === Simple.single) return float(this.#view.getFloat32(this.#advance(4)));
    if (detail === Simple.double) return float(this.#view.getFloat64(this.#advance(8)));
    throw new RangeError(`drover sent the unknown simple value ${detail}`);
  }

  #array(length: number): Value[] {
    const items: Value[] = [];
    while (this.#hasMore(items.length, length)) items.push(this.value());
    return guardItems(items);
  }

  #map(length: number): Value {
    const entries: [Scalar, Value][] = [];
    while (this.#hasMore(entries.length, length)) entries.push([this.value() as Scalar, this.value()]);
    return buildMap(entries);
  }

  #hasMore(count: number, length: number): boolean {
    if (length !== Infinity) return count < length;
    if (this.#bytes[this.#position] !== BREAK) return true;
    this.#position++;
    return false;
  }
}

function narrow(integer: bigint): number | bigint {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

function float(number: number): number | Float {
  return Number.isSafeInteger(number) ? new Float(number) : number;
}

function tagged(tag: number, content: Value): Value {
  switch (tag) {
    case Tag.time:
    case Tag.date:
      return new Timestamp(content as string);
    case Tag.bigUnsigned:
    case Tag.bigNegative: {
      const magnitude = BigInt(`0x0${(content as Uint8Array).toHex()}`);
      return narrow(tag === Tag.bigUnsigned ? magnitude : -1n - magnitude);
    }
    case Tag.undefined:
    case Tag.failed:
      return new Marker(tag === Tag.undefined ? "undefined" : "failed", content as string);
    case Tag.omit:
      return omit;
    case Tag.lazy:
      return lazyMapping(...(content as [number, string]));
    default:
      throw new RangeError(`drover sent a value with the unknown tag ${tag}`);
  }
}
