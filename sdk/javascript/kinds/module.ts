/** Modules, and their controller halves. */

import { Failure } from "../errors.js";
import { decode } from "../values/decode.js";
import { encode } from "../values/encode.js";
import { isMapping, type Mapping } from "../values/value.js";
import { serve, wrongResult } from "./boundary.js";
import { Registry } from "./registry.js";

/** How a module was called. */
export type Call = {
  /** The name that plugin.toml declares, never an alias. */
  readonly name: string;
  /** Report what would change, and change nothing. */
  readonly checkMode: boolean;
  /** Return a `diff`. */
  readonly diffMode: boolean;
  readonly verbosity: number;
};

/** Ansible's result keys, and any of the module's own. */
export type ModuleResult = Mapping & {
  changed?: boolean | undefined;
  failed?: boolean | undefined;
  skipped?: boolean | undefined;
  /** With `before` and `after`. */
  diff?: Mapping | Mapping[] | undefined;
  ansible_facts?: Mapping | undefined;
  warnings?: string[] | undefined;
};

type Handler<Arguments> = (args: Arguments, call: Call) => ModuleResult;

type Invocation = Call & { arguments: Uint8Array };

const modules = new Registry<Handler<never>>("module");
const controllers = new Registry<Handler<never>>("controller");

/** Registers what a module does on the target. drover checks its arguments against plugin.toml. */
export function module<Arguments = Mapping>(name: string, handler: Handler<Arguments>): void {
  modules.add(name, handler);
}

/** Registers what a module does on the controller. Its `halves` in plugin.toml must have "controller". */
export function controller<Arguments = Mapping>(name: string, handler: Handler<Arguments>): void {
  controllers.add(name, handler);
}

export function runModule(invocation: Invocation): Uint8Array {
  return serve(() => encode(run(modules, invocation)));
}

export function runController(invocation: Invocation): Uint8Array {
  return serve(() => encode(run(controllers, invocation)));
}

function run(registry: Registry<Handler<never>>, { arguments: args, ...call }: Invocation): Mapping {
  try {
    const result = registry.get(call.name)(decode(args) as never, call);
    if (!isMapping(result)) throw wrongResult("a module", "a plain object", result);
    return result;
  } catch (error) {
    if (!(error instanceof Failure && error.result)) throw error;
    return { hint: error.hint, ...error.result, failed: true, msg: error.message };
  }
}
