/** What callbacks are told. These follow `wit/events.wit`. */

import type { Mapping, Value } from "../values/value.js";

/** `time` is when the event happened, which may be long before the callback has it. */
export type Handler<Details> = (details: Details, time: Date) => void;

/** A callback gets the events that it has a handler for. */
export interface Handlers {
  /** With the playbook's path. */
  playbookStart?: Handler<string>;
  playStart?: Handler<Play>;
  noHostsMatched?: Handler<undefined>;
  noHostsRemaining?: Handler<undefined>;
  /** A task, handler, include or meta task: once for each step under `linear`, and for each host under `free`. */
  taskStart?: Handler<TaskStart>;
  hostStart?: Handler<HostTask>;
  output?: Handler<Output>;
  retry?: Handler<Retry>;
  asyncPoll?: Handler<JobPoll>;
  /** Comes before the result that it belongs to. */
  diff?: Handler<Difference>;
  itemResult?: Handler<Outcome>;
  hostResult?: Handler<Outcome>;
  included?: Handler<Inclusion>;
  notified?: Handler<Notification>;
  denial?: Handler<Denial>;
  /** What a plugin wrote to its log, at a level that the verbosity asks for. */
  log?: Handler<string>;
  warning?: Handler<Diagnostic>;
  /** An error that belongs to no task's result. */
  error?: Handler<Diagnostic>;
  /** The end of a playbook. An error that ends the run at once leaves it out. */
  stats?: Handler<Stats>;
  /** The last event, with drover's exit code. */
  runEnd?: Handler<number>;
  other?: Handler<Extension>;
}

/** The flags of the run. */
export type RunModes = { verbosity: number; checkMode: boolean; diffMode: boolean; live: boolean };

/** Lines and columns count from 1, and are 0 where they are not known. */
export type Location = { path: string; line: number; column: number };

export type Diagnostic = {
  message: string;
  location: Location | undefined;
  /** The message with its origin, the quoted line and a hint: ready to print. */
  report: string;
};

export type Play = {
  /** Unique in the run. With `serial`, each batch starts the same play again. */
  id: number;
  name: string;
  /** Its `hosts` keyword. */
  patterns: string[];
  strategy: string;
  checkMode: boolean;
  /** The hosts of this batch. */
  hosts: string[];
  location: Location;
};

export type Task = {
  /** Unique in the run, and the same for every host. */
  id: number;
  /** As a banner shows it. */
  name: string;
  /** The action's full name, such as `ansible.builtin.copy`. */
  action: string;
  /** The action as the task spells it, such as `copy`. */
  writtenAction: string;
  kind: "action" | "inclusion" | "meta";
  handler: boolean;
  role: string | undefined;
  /** The `X` of `with_X`. */
  loopLookup: string | undefined;
  checkMode: boolean;
  location: Location;
};

export type TaskStart = {
  task: Task;
  /** Templates are not evaluated. Under `no_log` it is empty. */
  arguments: Mapping;
  tags: string[];
};

export type HostTask = { host: string; task: Task };

export type Status = "ok" | "changed" | "skipped" | "failed" | "unreachable";

/** How a task, or one item of its loop, went on one host. */
export type Outcome = HostTask & {
  status: Status;
  /** Where the task ran, if that was not on `host`. */
  delegate: { name: string; address: string | undefined } | undefined;
  /** For an item: `loop_control.label`, or else the item. */
  label: Value | undefined;
  /** Without `failed`, `skipped` and `exception`. Under `no_log` it is censored. */
  result: Mapping;
  /** It sums up a loop whose items were each reported. */
  looped: boolean;
  /** The action asks that its result be shown at any verbosity, as `debug` does. */
  verbose: boolean;
  /** `ignore_errors` or `ignore_unreachable` applies. */
  ignored: boolean;
  error: Diagnostic | undefined;
};

/** Whole lines that a program has written while it runs. Only its last may lack a line end. */
export type Output = HostTask & { pipe: "stdout" | "stderr"; text: string };

export type Retry = { outcome: Outcome; retriesLeft: number };

/** One look at the job of a task with `async`. */
export type JobPoll = { outcome: Outcome; job: string; finished: boolean };

export type Difference = HostTask & { diff: Mapping | Mapping[] };

/** `source` is a file's path, or a role's name. */
export type Inclusion = { task: Task; source: string; hosts: string[]; label: Value | undefined };

export type Notification = { host: string; handler: string };

/** A plugin tried something that it was not granted. */
export type Denial = {
  host: string | undefined;
  task: Task | undefined;
  plugin: string;
  /** A capability's key, such as `read` or `net`, or `look` for asking what a file is. */
  action: string;
  /** The path, program, `HOST:PORT` or name. Under `no_log` it is censored. */
  subject: string;
};

export type HostStats = {
  host: string;
  ok: number;
  changed: number;
  unreachable: number;
  failed: number;
  skipped: number;
  rescued: number;
  ignored: number;
};

/** `custom` and `customByHost` are what `set_stats` gathered. */
export type Stats = { hosts: HostStats[]; custom: Mapping; customByHost: Record<string, Mapping> };

/** An event that is newer than these types. Pass over a name that you don't know. */
export type Extension = { name: string; details: Value };
