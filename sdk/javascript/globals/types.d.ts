// The globals that a plugin has besides ECMAScript's. The SDK's own are checked against these.

interface Console {
  /** Writes to the log, which is shown from `-v`. */
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  error(...values: unknown[]): void;
  dir(value: unknown): void;
  table(value: unknown): void;
  /** Always shown, as a warning. */
  warn(...values: unknown[]): void;
  /** Shown from `-vvv`. */
  debug(...values: unknown[]): void;
  trace(...values: unknown[]): void;
  assert(condition: unknown, ...values: unknown[]): void;
}

interface TextEncoder {
  readonly encoding: string;
  encode(text?: string): Uint8Array<ArrayBuffer>;
}

interface TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  decode(bytes?: ArrayBufferLike | ArrayBufferView, options?: { stream?: boolean }): string;
}

declare var console: Console;
declare var TextEncoder: new () => TextEncoder;
/** For UTF-8 only. */
declare var TextDecoder: new (label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) => TextDecoder;

declare function atob(base64: string): string;
declare function btoa(octets: string): string;
