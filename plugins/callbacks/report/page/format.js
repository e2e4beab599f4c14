// Numbers, times and hosts' text, for reading.

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun, nouns = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : nouns}`;
}

/** @param {number} microseconds */
export function duration(microseconds) {
  if (microseconds < 9950) return `${(microseconds / 1e3).toFixed(1)} ms`;
  if (microseconds < 999_500) return `${Math.round(microseconds / 1e3)} ms`;
  if (microseconds < 59_995_000) return `${(microseconds / 1e6).toFixed(2)} s`;
  const seconds = Math.round(microseconds / 1e6);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} seconds Since 1970. */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
}

/**
 * Spells out the characters that would be invisible, or would reorder the text around them.
 * @param {string} content
 */
export function legible(content) {
  return content.replace(/(?![\t\n])[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\u{10ff80}-\u{10ffff}]/gu, (character) => {
    // In a path, a byte that isn't UTF-8 comes as U+10FF00 plus its value.
    const code = (character.codePointAt(0) ?? 0) % 0x10ff00;
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}
