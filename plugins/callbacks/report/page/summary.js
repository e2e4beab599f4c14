// The top of the page.

import { badge, element } from "./elements.js";
import { duration, moment, number, plural } from "./format.js";
import { facts } from "./result.js";
import { COUNTED, isPartial, run } from "./run.js";

/** @import { Counts, Status } from "./run.js" */

/** @returns {[Status, string]} */
export function verdict() {
  if (run.exitCode === null) return ["unfinished", "Unfinished"];
  if (!run.recap) return ["failed", "Aborted"];
  return run.exitCode === 0 ? ["ok", "Succeeded"] : ["failed", "Failed"];
}

export function playbookNames() {
  return run.playbooks.map((path) => path.split("/").at(-1)).join(", ") || "No playbook";
}

export function summaryView() {
  const title = element("h1", "", playbookNames());
  const heading = element(
    "div",
    "heading",
    title,
    badge(...verdict()),
    run.checkMode && badge("ignored", "Check mode"),
  );
  if (run.exitCode === null) {
    const note = `This run began on ${moment(run.began)}. It is still going, or was stopped before it could write its results.`;
    return element("div", "stack", heading, element("p", "note", note));
  }
  const recap = run.recap ? totals(run.recap) : element("p", "note", "An error ended the run before its recap.");
  return element("div", "stack", heading, runFacts(), recap, cutNotice());
}

function runFacts() {
  return facts([
    ["Started", moment(run.began)],
    ["Took", duration(run.duration)],
    ["Exit code", String(run.exitCode)],
    ["Mode", (run.checkMode ? "Check (a dry run)" : "Apply") + (run.diffMode ? ", with diffs" : "")],
    ["Hosts", number(run.hosts.length)],
    ["Tasks", number(run.tasks.length)],
    [run.playbooks.length === 1 ? "Playbook" : "Playbooks", run.playbooks.join("\n")],
  ]);
}

/** Without this, a search that finds nothing would pass for proof that nothing was there. */
function cutNotice() {
  const [texts, steps] = [run.texts.filter((kept) => typeof kept !== "string"), run.steps.filter(isPartial)];
  const cuts = [
    texts.length && `the middle of ${plural(texts.length, "long text")}`,
    steps.length && `part of ${plural(steps.length, "result")}`,
    run.omitted && plural(run.omitted, "warning or denial", "warnings or denials"),
  ].filter(Boolean);
  return cuts.length > 0 && element("p", "omission", `Not kept, and so not searched: ${cuts.join(", ")}.`);
}

/** @param {Counts[]} recap */
function totals(recap) {
  const tiles = COUNTED.map((status) => {
    const total = recap.reduce((sum, counts) => sum + counts[status], 0);
    const hosts = recap.filter((counts) => counts[status]).length;
    const where = element("span", "note", total ? `on ${plural(hosts, "host")}` : "");
    return element("li", `card ${total ? status : "none"}`, element("strong", "", number(total)), ` ${status} `, where);
  });
  const list = element("ul", "totals", ...tiles);
  list.ariaLabel = "Recap";
  return list;
}
