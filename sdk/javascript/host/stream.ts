/** What open files and connections have in common. */

import type { Stream as Handle } from "drover:plugin/fs@0.1.0";
import { data, u32 } from "./checks.js";
import { at } from "./results.js";

const CHUNK = 2 ** 20;

export class Stream<Open extends Handle> implements Disposable {
  #handle: Open | undefined;
  readonly #name: string;

  constructor(handle: Open, name: string) {
    this.#handle = handle;
    this.#name = name;
  }

  /** Up to `limit` bytes, and perhaps fewer. None means the end. */
  read(limit: number = CHUNK): Uint8Array {
    return this.use((handle) => handle.read(u32(limit, "the limit")));
  }

  readToEnd(): Uint8Array {
    const chunks = [];
    for (let chunk = this.read(); chunk.length > 0; chunk = this.read()) chunks.push(chunk);
    const all = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      all.set(chunk, offset);
      offset += chunk.length;
    }
    return all;
  }

  /** Writes all of it. Text is written as UTF-8. */
  write(contents: string | Uint8Array): void {
    this.use((handle) => handle.write(data(contents, "the contents")));
  }

  /** `using` does this at the end of its block. */
  close(): void {
    this.#handle?.[Symbol.dispose]();
    this.#handle = undefined;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  protected use<Result>(call: (handle: Open) => Result): Result {
    const handle = this.#handle;
    if (!handle) throw new TypeError(`${JSON.stringify(this.#name)} is closed`);
    return at(this.#name, () => call(handle));
  }
}
