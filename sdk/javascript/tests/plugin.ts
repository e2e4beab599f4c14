/** Evaluates each case's code, so that it can stand beside what it must give. */

import * as drover from "drover";

function evaluate(code: drover.Value | undefined, value?: drover.Value): never {
  return new Function("drover", "value", "code", "return eval(code)")(drover, value, code) as never;
}

function explode(): never {
  throw new RangeError("on purpose");
}

console.log("loaded");

drover.filter("js", ["code", "value?"], evaluate);
drover.filter("variadic", ["first", "*rest", "flag?", "**others"], (first, rest, flag = false, others) => [
  first,
  rest,
  flag,
  others,
]);
drover.filter("crash", ["ignored"], () => [explode()]);
drover.test("js", ["code", "value?"], evaluate);
drover.lookup("js", ([code]) => [evaluate(code)]);
drover.module("js", ({ code }) => evaluate(code));
drover.controller("js_controller", ({ code }) => evaluate(code));
drover.callback("js", ({ code }) => evaluate(code));
