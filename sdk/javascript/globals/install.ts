/** Adds what QuickJS lacks, before the author's code loads. */

/// <reference path="./types.d.ts" />
/// <reference path="../host/wit.d.ts" />

import { logConsole } from "./console.js";
import { Utf8Decoder, Utf8Encoder } from "./encoding.js";

globalThis.console = logConsole;
globalThis.TextEncoder = Utf8Encoder;
globalThis.TextDecoder = Utf8Decoder;
