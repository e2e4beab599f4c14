// The run, as src/run.rs describes it. Times are microseconds since it began.

/**
 * @typedef {number} TextId
 * @typedef {string | { head: string, omitted: number, tail: string }} KeptText
 * @typedef {keyof typeof MARKS} Status
 * @typedef {{ message: TextId, report: TextId }} Problem
 * @typedef {{ name: TextId, action: TextId, play: TextId, place: TextId, handler: boolean, checkMode: boolean }} Task
 * @typedef {{ host: number } & Record<(typeof COUNTED)[number], number>} Counts
 */

/**
 * @typedef {object} Details
 * @property {Status} status
 * @property {TextId} [delegate]
 * @property {Problem} [error]
 * @property {[TextId, TextId][]} [fields]
 * @property {number} [omittedFields]
 */

/**
 * @typedef {{ kind: "item", label: TextId, details: Details }
 *   | { kind: "retry", left: number, details: Details }
 *   | { kind: "diff", text: TextId }
 *   | { kind: "inclusion", source: TextId }} Part
 */

/**
 * One task on one host. `id` is its place in `steps`.
 * @typedef {Details & { id: number, host: number, task: number, start: number, end: number, parts?: Part[],
 *   omittedParts?: number }} Step
 */

/**
 * @typedef {object} Denial
 * @property {number | null} host
 * @property {number | null} task
 * @property {number | null} step
 * @property {TextId} plugin
 * @property {TextId} action
 * @property {TextId} subject
 */

/**
 * @typedef {object} Run
 * @property {string[]} playbooks
 * @property {number} began
 * @property {number} duration
 * @property {number | null} exitCode
 * @property {boolean} checkMode
 * @property {boolean} diffMode
 * @property {string[]} hosts
 * @property {Task[]} tasks
 * @property {Step[]} steps
 * @property {{ host: number, handler: TextId }[]} notifications
 * @property {Denial[]} denials
 * @property {Problem[]} warnings
 * @property {Problem[]} errors
 * @property {Counts[] | null} recap
 * @property {number} omitted
 * @property {KeptText[]} texts
 */

/** Each status has a mark, so that none is told by colour alone. */
export const MARKS = {
  failed: "✕",
  unreachable: "!",
  unfinished: "?",
  rescued: "↺",
  ignored: "~",
  changed: "Δ",
  ok: "✓",
  skipped: "–",
};

export const STATUSES = /** @type {Status[]} */ (Object.keys(MARKS));

export const COUNTED = /** @type {const} */ ([
  "ok",
  "changed",
  "unreachable",
  "failed",
  "skipped",
  "rescued",
  "ignored",
]);

/** @type {Run} */
export const run = JSON.parse(document.getElementById("run")?.textContent ?? "");

for (const [id, step] of run.steps.entries()) step.id = id;

// No event says that a failure was rescued. It is certain only where the recap counts all of a host's as rescued.
const failuresByHost = groupBy(
  run.steps.filter((step) => step.status === "failed"),
  (step) => step.host,
);
for (const { host, rescued, failed } of run.recap ?? []) {
  const failures = failuresByHost.get(host) ?? [];
  if (failed || failures.length !== rescued) continue;
  for (const step of failures) step.status = "rescued";
}

/** @param {TextId} id */
export function text(id) {
  const kept = run.texts[id];
  return typeof kept === "string" ? kept : `${kept.head} … ${kept.tail}`;
}

/** @param {Details} details */
export function isFailure({ status }) {
  return status === "failed" || status === "unreachable";
}

/**
 * Whether some of its values, items, retries or diffs were left out.
 * @param {Step} step
 */
export function isPartial({ omittedParts, omittedFields, parts = [] }) {
  return (
    Boolean(omittedParts || omittedFields) || parts.some((part) => "details" in part && part.details.omittedFields)
  );
}

/**
 * @template {Part["kind"]} Kind
 * @param {Step} step
 * @param {Kind} kind
 */
export function partsOf(step, kind) {
  return /** @type {Extract<Part, { kind: Kind }>[]} */ (step.parts?.filter((part) => part.kind === kind) ?? []);
}

/**
 * The text that says most about a result.
 * @param {Details} details
 */
export function gist({ error, fields = [] }) {
  const keys = ["msg", "stdout", "stderr", "censored", "skip_reason", "dest", "path"];
  const values = keys.map((wanted) => fields.find(([key]) => text(key) === wanted)?.[1]);
  return error?.message ?? values.find((value) => value !== undefined);
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
