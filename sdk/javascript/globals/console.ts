/** `console`, which writes to the log. */

import * as log from "../host/log.js";
import { explain } from "../stack.js";
import { lazyReference } from "../values/lazy.js";
import { Marker, peek } from "../values/marker.js";
import { Float, Timestamp } from "../values/value.js";

const MAX_DEPTH = 6;

const info = (...values: unknown[]): void => log.info(format(values));

export const logConsole: Console = {
  log: info,
  info,
  error: info,
  warn: (...values) => log.warning(format(values)),
  dir: (value) => info(value),
  table: (value) => info(value),
  debug: (...values) => log.debug(format(values)),
  trace: (...values) => info(Object.assign(new Error(format(values)), { name: "Trace" })),
  assert(condition, ...values) {
    if (!condition) info(`Assertion failed: ${format(values)}`);
  },
};

function format(values: unknown[]): string {
  const plain = (value: unknown): string => (typeof value === "string" ? value : show(value, []));
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(plain).join(" ");
  const fill = (place: string): string => (place === "%%" ? "%" : rest.length > 0 ? plain(rest.shift()) : place);
  return [first.replace(/%[%sdifoOj]/g, fill), ...rest.map(plain)].join(" ");
}

/** Printing neither throws at a marker nor evaluates a lazy mapping, so it never changes a call's result. */
function show(value: unknown, parents: object[]): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Marker) return `[${value.kind}: ${value.reason}]`;
  if (value instanceof Error) return explain(value);
  if (value instanceof Float) return Number.isInteger(+value) ? value.toFixed(1) : String(value);
  if (value instanceof Date) return String(value.toJSON());
  if (value instanceof Timestamp || value instanceof RegExp) return String(value);
  if (value instanceof Uint8Array) return `[bytes ${value.toHex()}]`;
  if (parents.includes(value)) return "[circular]";
  if (parents.length > MAX_DEPTH) return "...";
  const reference = lazyReference(value);
  return reference ? `[${reference[1]}]` : showContainer(value, (part) => show(part, [...parents, value]));
}

function showContainer(container: object, inner: (part: unknown) => string): string {
  if (container instanceof Set) return `Set {${Array.from(container, inner).join(", ")}}`;
  if (container instanceof Map) {
    const entries = Array.from(Map.prototype.entries.call(container), (entry) => entry.map(inner).join(" => "));
    return `Map {${entries.join(", ")}}`;
  }
  const keys = Object.keys(container);
  if (Array.isArray(container)) return `[${keys.map((key) => inner(peek(container, key))).join(", ")}]`;
  return `{${keys.map((key) => `${key}: ${inner(peek(container, key))}`).join(", ")}}`;
}
