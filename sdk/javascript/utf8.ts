/**
 * UTF-8, by way of "octets": strings with one character for each byte. QuickJS converts those in native
 * code, where a loop over the bytes would be interpreted.
 */

const WHOLE = [
  /[\xc2-\xdf][\x80-\xbf]/,
  /(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]/,
  /(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}/,
];
const CUT_SHORT = [
  /\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]/,
  /(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]?/,
  /[\xc2-\xf4]/,
];
const anyOf = (patterns: RegExp[]): string => patterns.map((pattern) => pattern.source).join("|");
const SEQUENCE = new RegExp(`(${anyOf(WHOLE)})|${anyOf(CUT_SHORT)}|[\\x80-\\xff]`, "g");
const UNFINISHED = new RegExp(`(?:${anyOf(CUT_SHORT)})$`);
const BEYOND_ASCII = /[\x80-\uffff]/;
const REPLACEMENT = "\xef\xbf\xbd";

export function bytesToOctets(bytes: Uint8Array): string {
  return atob(bytes.toBase64());
}

export function octetsToBytes(octets: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64(btoa(octets));
}

export function wellFormed(text: string): string {
  if (!text.isWellFormed()) throw new TypeError("text with half of a surrogate pair can't be written as UTF-8");
  return text;
}

export function textToOctets(text: string): string {
  return BEYOND_ASCII.test(text) ? unescape(encodeURIComponent(wellFormed(text))) : text;
}

/** Gives undefined if they are not UTF-8. */
export function octetsToText(octets: string): string | undefined {
  try {
    return BEYOND_ASCII.test(octets) ? decodeURIComponent(escape(octets)) : octets;
  } catch (error) {
    if (error instanceof URIError) return undefined;
    throw error;
  }
}

/** Puts U+FFFD for whatever is not UTF-8. */
export function octetsToLossyText(octets: string): string {
  const repair = (_: string, whole?: string): string => whole ?? REPLACEMENT;
  return octetsToText(octets) ?? decodeURIComponent(escape(octets.replace(SEQUENCE, repair)));
}

/** The start of a character at the end of a chunk, if there is one. */
export function unfinishedEnd(octets: string): string {
  return UNFINISHED.exec(octets.slice(-3))?.[0] ?? "";
}
