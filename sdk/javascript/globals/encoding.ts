/** `TextEncoder` and `TextDecoder`. */

import { bytesToOctets, octetsToBytes, octetsToLossyText, octetsToText, textToOctets, unfinishedEnd } from "../utf8.js";
import { typeName } from "../values/value.js";

export class Utf8Encoder implements TextEncoder {
  readonly encoding = "utf-8";

  encode(text = ""): Uint8Array<ArrayBuffer> {
    return octetsToBytes(textToOctets(String(text).toWellFormed()));
  }
}

export class Utf8Decoder implements TextDecoder {
  readonly encoding = "utf-8";
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  #unfinished = "";
  #hasBegun = false;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    if (!/^\s*utf-?8\s*$/i.test(label)) throw new RangeError(`the encoding ${label} is not supported, only UTF-8`);
    this.fatal = fatal;
    this.ignoreBOM = ignoreBOM;
  }

  decode(bytes: ArrayBufferLike | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
    const octets = this.#unfinished + bytesToOctets(view(bytes));
    this.#unfinished = stream ? unfinishedEnd(octets) : "";
    const whole = octets.slice(0, octets.length - this.#unfinished.length);
    const keepsMark = this.ignoreBOM || this.#hasBegun;
    this.#hasBegun = stream && (this.#hasBegun || whole !== "");
    const text = this.fatal ? octetsToText(whole) : octetsToLossyText(whole);
    if (text === undefined) throw new TypeError("the bytes are not UTF-8");
    return !keepsMark && text.startsWith("\ufeff") ? text.slice(1) : text;
  }
}

function view(bytes: ArrayBufferLike | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer || bytes instanceof SharedArrayBuffer) return new Uint8Array(bytes);
  throw new TypeError(`only bytes can be decoded, not ${typeName(bytes)}`);
}
