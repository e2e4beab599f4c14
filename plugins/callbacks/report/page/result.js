// One result in full.

import { badge, block, button, diffBlock, element, omission, paged } from "./elements.js";
import { duration, moment, plural } from "./format.js";
import { isFailure, partsOf, run, text } from "./run.js";

/** @import { Child } from "./elements.js" */
/** @import { Denial, Details, Step } from "./run.js" */

/**
 * @param {Step} step
 * @param {() => void} close
 */
export function resultView(step, close) {
  const task = run.tasks[step.task];
  const title = element("h2", "", text(task.name));
  title.id = "result-title";
  // Failed items come first, since they may be a few among thousands.
  const items = partsOf(step, "item").sort((a, b) => Number(isFailure(b.details)) - Number(isFailure(a.details)));
  const denials = run.denials.filter((denial) => denial.step === step.id);
  return element(
    "article",
    "stack",
    element("div", "heading", badge(step.status), title, button("close", close, "Close")),
    facts([
      ["Host", run.hosts[step.host]],
      ["Play", text(task.play)],
      [
        "Action",
        text(task.action) + (task.handler ? ", as a handler" : "") + (task.checkMode ? ", in check mode" : ""),
      ],
      ["Place", text(task.place)],
      ["Time", `${duration(step.end - step.start)}, from ${moment(run.began + step.start / 1e6)}`],
    ]),
    step.status === "unfinished" && element("p", "", "The run ended before this task had a result."),
    detailsView(step),
    partList("Denials", denials, (denial) => element("p", "", denialText(denial))),
    partList("Diffs", partsOf(step, "diff"), (diff) => diffBlock(diff.text)),
    partList("Included", partsOf(step, "inclusion"), ({ source }) => block(source)),
    partList("Items", items, ({ label, details }) => folded(details, badge(details.status), text(label))),
    partList("Retries", partsOf(step, "retry"), ({ left, details }) =>
      folded(details, `Retried, with ${plural(left, "retry", "retries")} left`),
    ),
    step.omittedParts !== undefined &&
      omission(plural(step.omittedParts, "item, retry or diff", "items, retries or diffs")),
  );
}

/** @param {Denial} denial */
function denialText({ plugin, action, subject }) {
  return `${text(plugin)} was denied ${text(action)}: ${text(subject)}`;
}

/** @param {[string, Child][]} pairs */
export function facts(pairs) {
  const entries = pairs.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
  return element("dl", "facts", ...entries);
}

/** @param {Details} details */
function detailsView({ delegate, error, fields = [], omittedFields }) {
  return element(
    "div",
    "stack",
    delegate !== undefined && facts([["Delegate", text(delegate)]]),
    error && block(error.report, "error"),
    fields.length > 0 && element("div", "fields", facts(fields.map(([key, value]) => [text(key), block(value)]))),
    omittedFields !== undefined && omission(plural(omittedFields, "value")),
  );
}

/**
 * @param {Details} details
 * @param {Child[]} label
 */
function folded(details, ...label) {
  const made = element("details", "", element("summary", "", ...label), detailsView(details));
  made.open = isFailure(details);
  return made;
}

/**
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 */
function partList(title, items, draw) {
  if (!items.length) return undefined;
  const list = paged(items, 50, title.toLowerCase(), (page) => page.map(draw));
  return element("section", "", element("h3", "", title), list);
}
