/** The conformance suite's plugins, on the JavaScript SDK. The manifest says what each does. */

import {
  callback,
  controller,
  display,
  env,
  Failure,
  Float,
  filter,
  fs,
  http,
  isMapping,
  log,
  lookup,
  type Mapping,
  module,
  OsError,
  process,
  project,
  system,
  Timestamp,
  target,
  test,
  type Value,
  vars,
} from "drover";

declare function require(name: "node:fs"): {
  readFileSync(path: string): Value;
  writeFileSync(path: string, text: string): Value;
};

filter("echo", ["value"], (value) => value);

filter("kind_of", ["value"], (value) => {
  if (value === null) return "null";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return "int";
  if (typeof value === "number" || value instanceof Float) return "float";
  if (typeof value === "string") return "str";
  if (value instanceof Uint8Array) return "bytes";
  if (value instanceof Timestamp) return "time";
  if (Array.isArray(value)) return "list";
  if (isMapping(value) || value instanceof Map) return "map";
  throw new Failure("it is of no known kind");
});

filter("literals", ["ignored"], () => ({
  nothing: null,
  flag: true,
  integer: -3,
  float: 1.5,
  text: "é",
  list: [1, "a"],
  map: { key: "value" },
}));

filter("bound", ["first", "second", "third?"], (first, second, third = "three") => [first, second, third]);

filter("keys_of", ["mapping"], (mapping: Mapping) => Object.keys(mapping));

filter("loud_entry", ["mapping", "key"], (mapping: Mapping, key: string) => (mapping[key] as string).toUpperCase());

filter("refuse", ["message", "hint"], (message: string, hint: string) => {
  throw new Failure(message, { hint });
});

filter("crash", ["ignored"], () => {
  throw new TypeError("on purpose");
});

filter("say", ["text"], (text) => {
  console.log(text);
  log.warning("careful");
  return text;
});

test("even_length", ["list"], (list: Value[]) => list.length % 2 === 0);

lookup("mirror", (terms, options) => [...terms, options]);

const REACHES = {
  read: fs.readText,
  try_read(path) {
    try {
      return fs.readText(path);
    } catch (error) {
      return error instanceof OsError && error.kind === "not-found" ? "missing" : "other";
    }
  },
  list: (path) =>
    fs
      .listDirectory(path)
      .map((entry) => entry.name)
      .sort(),
  env: (name) => env.get(name) ?? null,
  variable: (name) => vars.get(name) ?? null,
  render: (name) => project.renderFile(project.findFile("templates", name)),
  run(program) {
    const { status, stdout } = process.run(program, ["a b", "c"]);
    return [status, stdout];
  },
  post(url) {
    const response = http.send(url, { method: "POST", headers: { "x-probe": "yes" }, body: "ping" });
    return [response.status, response.text(), response.header("x-reply") ?? null];
  },
  // Outside `try`, a Node module fails the build.
  native_read(path) {
    try {
      return require("node:fs").readFileSync(path);
    } catch (error) {
      throw new Failure(`can't read ${path}: ${error}`);
    }
  },
  native_write(path) {
    try {
      return require("node:fs").writeFileSync(path, "x");
    } catch (error) {
      throw new Failure(`can't write ${path}: ${error}`);
    }
  },
} satisfies Record<string, (subject: string) => Value>;

lookup("reach", ([action, subject]: [keyof typeof REACHES, string]) => [REACHES[action](subject)]);

type Put = { path: string; content: string };

module("put", ({ path, content }: Put, call) => {
  const before = fs.find(path) && fs.readText(path);
  const changed = before !== content;
  if (changed && !call.checkMode) fs.replace(path, content);
  return { changed, mode: fs.find(path)?.mode, diff: { before: before ?? "", after: content } };
});

module("report", (args, call) => ({
  changed: false,
  arguments: args,
  diff_mode: call.diffMode,
  user: system.findUser(0)?.name,
}));

module("give_up", () => {
  throw new Failure("it gave up", { result: { rc: 3 } });
});

module("trespass", ({ path }: { path: string }) => {
  try {
    fs.write(path, "x");
    return { changed: true };
  } catch {
    return { changed: false };
  }
});

controller("relay", ({ path, content }: Put) => target.runModule("put", { path, content: content.toUpperCase() }));

callback("narrate", ({ prefix }: { prefix: string }) => {
  const say = (text: string) => display.line(`${prefix} ${text}`);
  let results = 0;
  return {
    playStart: (play) => say(`play ${play.name} on ${play.hosts.join(",")}`),
    taskStart: (start) => say(`task ${start.task.name} with ${Object.keys(start.arguments).length} arguments`),
    output: ({ text }) => say(`output ${text.replace(/\n$/, "")}`),
    itemResult({ label }) {
      if (typeof label === "string") say(`item ${label}`);
    },
    hostResult({ status, host, task, result }) {
      results += 1;
      say(`${status} ${host} ${task.action} ${String(result.msg ?? "-")}`);
      if (result.msg === "trip") throw new Failure("it tripped");
    },
    denial: ({ plugin, action }) => say(`denied ${plugin} ${action}`),
    stats({ hosts }, time) {
      say(`saw ${results} results, ok=${hosts[0]?.ok}`);
      if (time.getUTCFullYear() > 2020) say("time is sane");
    },
    runEnd: (code) => say(`exit ${code}`),
  };
});
