/** The plugins of one kind that the author's code has registered. */

import { Failure } from "../errors.js";
import { text } from "../host/checks.js";
import { typeName } from "../values/value.js";

export class Registry<Plugin> {
  readonly #plugins = new Map<string, Plugin>();

  /** `kind` is also the name of the function that registers one. */
  constructor(readonly kind: string) {}

  add(name: string, plugin: Plugin): void {
    if (this.#plugins.has(text(name, "a plugin's name"))) {
      throw new TypeError(`the ${this.kind} '${name}' is registered twice`);
    }
    this.#plugins.set(name, checkHandler(plugin));
  }

  get(name: string): Plugin {
    const plugin = this.#plugins.get(name);
    if (plugin !== undefined) return plugin;
    throw new Failure(`plugin.toml declares the ${this.kind} '${name}', but the code doesn't register it`, {
      hint: `call ${this.kind}("${name}", ...) at the top level of the plugin`,
    });
  }
}

export function checkHandler<Handler>(handler: Handler): Handler {
  if (typeof handler !== "function") throw new TypeError(`a handler must be a function, not ${typeName(handler)}`);
  return handler;
}
