/** Callbacks, which watch a run. */

import { Failure } from "../errors.js";
import { type Instant, toDate } from "../host/instant.js";
import { warning } from "../host/log.js";
import { decode } from "../values/decode.js";
import { isMapping, type Mapping } from "../values/value.js";
import { serve, synchronous, wrongResult } from "./boundary.js";
import type { Handlers, RunModes } from "./events.js";
import { checkHandler, Registry } from "./registry.js";

const TOPICS: Record<keyof Handlers, string> = {
  playbookStart: "playbook-start",
  playStart: "play-start",
  noHostsMatched: "no-hosts-matched",
  noHostsRemaining: "no-hosts-remaining",
  taskStart: "task-start",
  hostStart: "host-start",
  output: "output",
  retry: "retry",
  asyncPoll: "async-poll",
  diff: "diff",
  itemResult: "item-result",
  hostResult: "host-result",
  included: "included",
  notified: "notified",
  denial: "denial",
  log: "log",
  warning: "warning",
  error: "error",
  stats: "stats",
  runEnd: "run-end",
  other: "other",
};

type TimedEvent = { time: Instant; event: { tag: string; val?: unknown } };

const callbacks = new Registry<(options: never, modes: RunModes) => Handlers>("callback");

/** By topic. An instance serves one callback. */
const subscriptions = new Map<string, (details: unknown, time: Date) => unknown>();

/**
 * Registers a callback. `start` is called once, with the options that plugin.toml declares. It returns a handler
 * for each event that the callback wants, and its variables last for the run.
 */
export function callback<Options = Mapping>(
  name: string,
  start: (options: Options, modes: RunModes) => Handlers,
): void {
  callbacks.add(name, start);
}

export function startCallback(name: string, options: Uint8Array, modes: RunModes): string[] {
  return serve(() => {
    const handlers = synchronous(callbacks.get(name)(decode(options) as never, modes));
    if (typeof handlers !== "object" || !handlers) throw wrongResult("a callback", "its handlers", handlers);
    refuseMisspellings(handlers);
    for (const [method, topic] of Object.entries(TOPICS)) {
      const handler = Reflect.get(handlers, method);
      if (handler !== undefined) subscriptions.set(topic, checkHandler(handler).bind(handlers));
    }
    return [...subscriptions.keys()];
  });
}

/** An instance of a class may have other methods. */
function refuseMisspellings(handlers: object): void {
  for (const [name, member] of isMapping(handlers) ? Object.entries(handlers) : []) {
    if (typeof member === "function" && !Object.hasOwn(TOPICS, name)) {
      throw new Failure(`there is no event '${name}'`, { hint: `the events are: ${Object.keys(TOPICS).join(", ")}` });
    }
  }
}

export function handleEvents(events: TimedEvent[]): void {
  serve(() => {
    const errors = [];
    for (const { time, event } of events) {
      try {
        synchronous(subscriptions.get(event.tag)?.(native(event.val), toDate(time)));
      } catch (error) {
        errors.push(error);
      }
    }
    // A batch has room for one failure, and the others must not go unseen.
    for (const error of errors.slice(1)) warning(error instanceof Failure ? error.message : String(error));
    if (errors.length > 0) throw errors[0];
  });
}

/** In an event, all bytes are values, and the only 64-bit integers are ids, which count from 0. */
function native(part: unknown): unknown {
  if (part instanceof Uint8Array) return decode(part);
  if (typeof part === "bigint") return Number(part);
  if (Array.isArray(part)) return part.map(native);
  if (typeof part !== "object" || part === null) return part ?? undefined;
  return Object.fromEntries(Object.entries(part).map(([name, field]) => [name, native(field)]));
}
