/** Binds a filter's arguments to its parameters, as Python binds a function's. */

import { Failure } from "../errors.js";
import { buildMap } from "../values/map.js";
import { guardItems, peek } from "../values/marker.js";
import { type Mapping, typeName, type Value } from "../values/value.js";

type Parameter = { name: string; form: "required" | "optional" | "*" | "**" };

export class Signature {
  readonly #parameters: Parameter[];

  constructor(spellings: readonly string[]) {
    if (!Array.isArray(spellings)) {
      throw new TypeError(`the parameters must be an array of names, such as ["text"], not ${typeName(spellings)}`);
    }
    this.#parameters = spellings.map(parse);
    this.#parameters.forEach(({ name, form }, index, all) => {
      if (all.findIndex((other) => other.name === name) < index) throw new TypeError(`two parameters are '${name}'`);
      if (form === "**" && index < all.length - 1) throw new TypeError(`'**${name}' must be the last parameter`);
    });
  }

  /** One value for each parameter. An optional one that wasn't given is undefined, so that its default applies. */
  bind(positional: Value[], keywords: Mapping): (Value | undefined)[] {
    const unnamed = Array.from(positional.keys(), (index) => peek(positional, index) as Value);
    const named = new Map(Object.keys(keywords).map((name) => [name, peek(keywords, name) as Value]));
    const values = this.#parameters.map((parameter) => take(parameter, unnamed, named));
    const [unknown] = named.keys();
    if (unknown !== undefined) throw this.#mistake(`got an unexpected keyword argument '${unknown}'`);
    if (unnamed.length > 0) throw this.#mistake(`got too many arguments: ${unnamed.length} more than it takes`);
    const missing = this.#parameters.find(({ form }, index) => form === "required" && values[index] === undefined);
    if (missing) throw this.#mistake(`missing required argument '${missing.name}'`);
    return values;
  }

  #mistake(message: string): Failure {
    const names = this.#parameters.slice(1).map(({ name }) => name);
    return new Failure(message, { hint: names.length > 0 ? `its parameters are: ${names.join(", ")}` : undefined });
  }
}

function parse(spelling: string): Parameter {
  const [, stars, name, mark] = /^(\*{1,2})?(\w+)(\?)?$/.exec(spelling) ?? [];
  if (name === undefined || (stars && mark)) {
    throw new TypeError(`a parameter is "name", "name?", "*name" or "**name", not ${JSON.stringify(spelling)}`);
  }
  return { name, form: stars === "*" || stars === "**" ? stars : mark ? "optional" : "required" };
}

function take({ name, form }: Parameter, unnamed: Value[], named: Map<string, Value>): Value | undefined {
  if (form === "*") return guardItems(unnamed.splice(0));
  if (form === "**") {
    const rest = buildMap([...named]);
    named.clear();
    return rest;
  }
  const byName = named.get(name);
  if (!named.delete(name)) return unnamed.shift();
  if (unnamed.length > 0) throw new Failure(`got multiple values for argument '${name}'`);
  return byName;
}
