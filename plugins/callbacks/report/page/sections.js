// The lists of the page. Each shows only what the search has found, and is left out when that is nothing.

import { badge, block, button, diffBlock, element, omission, paged, table } from "./elements.js";
import { duration, number, plural } from "./format.js";
import { COUNTED, gist, groupBy, isFailure, isPartial, partsOf, run, STATUSES, text } from "./run.js";
import { denialTexts } from "./search.js";
import { timelineSection } from "./timeline.js";
import { resultLink } from "./view.js";

/** @import { Step, TextId } from "./run.js" */
/** @import { Found } from "./search.js" */

export const SECTIONS = [
  errorSection,
  failureSection,
  timelineSection,
  resultSection,
  diffSection,
  handlerSection,
  warningSection,
  denialSection,
  recapSection,
];

const HOST_LINKS = 12;

/**
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {number} size
 * @param {(page: Item[]) => Node[]} draw
 */
function section(title, items, size, draw, nouns = title.toLowerCase()) {
  if (!items.length) return undefined;
  const made = element("section", "", element("h2", "", title), paged(items, size, nouns, draw));
  made.id = title.toLowerCase();
  return made;
}

/** @param {Step[]} steps */
function hostLinks(steps) {
  /** @param {Step} step */
  const link = (step) => resultLink(step, "host", run.hosts[step.host]);
  const links = element("div", "hosts", ...steps.slice(0, HOST_LINKS).map(link));
  const showRest = () => {
    more.remove();
    for (const step of steps.slice(HOST_LINKS)) links.append(link(step));
    links.querySelectorAll("a")[HOST_LINKS].focus();
  };
  const more = button("", showRest, `${number(steps.length - HOST_LINKS)} more`);
  if (steps.length > HOST_LINKS) links.append(more);
  return links;
}

/**
 * What several hosts have in common, under their task.
 * @param {Step[]} steps
 * @param {(Node | undefined)[]} content
 */
function taskCard(steps, ...content) {
  const [{ status, task }] = steps;
  const { name, place } = run.tasks[task];
  const title = [badge(status), element("h3", "", text(name)), element("span", "note place", text(place))];
  const cut = steps.some(isPartial) && omission("Some of this was");
  const parts = [element("div", "heading", ...title), hostLinks(steps), ...content, cut];
  return element("article", `card stack ${status}`, ...parts);
}

/**
 * Why a step failed: its error, and what its program complained of. For a loop, its first failed item's.
 * @param {Step} step
 */
function causes(step) {
  const details = partsOf(step, "item").find((item) => isFailure(item.details))?.details ?? step;
  const stderr = details.fields?.find(([key]) => text(key) === "stderr")?.[1];
  return [...new Set([details.error?.report ?? gist(details), stderr])].filter((id) => id !== undefined);
}

/** They belong to no result, so no search hides them. */
function errorSection() {
  return section("Errors", run.errors, 10, (page) => page.map(({ report }) => block(report, "error")));
}

/** @param {Found} found */
function failureSection({ steps }) {
  const groups = groupBy(steps.filter(isFailure), (step) => `${step.task} ${step.status} ${causes(step)}`);
  return section("Failures", [...groups.values()], 5, (page) =>
    page.map((group) => taskCard(group, ...causes(group[0]).map((id, index) => block(id, index ? "" : "error")))),
  );
}

/** @param {Found} found */
function diffSection({ steps }) {
  /** @type {(step: Step) => TextId[]} */
  const diffs = (step) => partsOf(step, "diff").map((diff) => diff.text);
  const changes = steps.filter((step) => diffs(step).length);
  const groups = groupBy(changes, (step) => `${step.task} ${step.status} ${diffs(step)}`);
  return section("Diffs", [...groups.values()], 5, (page) =>
    page.map((group) =>
      taskCard(
        group,
        paged(diffs(group[0]), 5, "files", (files) => files.map(diffBlock)),
      ),
    ),
  );
}

/** @param {Step} step */
function remark(step) {
  const [items, retries, id] = [partsOf(step, "item").length, partsOf(step, "retry").length, gist(step)];
  const more = step.omittedParts ? "at least " : "";
  const remarks = [
    items && more + plural(items, "item"),
    retries && more + plural(retries, "retry", "retries"),
    id !== undefined && text(id).slice(0, 300),
  ];
  return remarks.filter(Boolean).join(" · ");
}

/** @param {Found} found */
function resultSection({ steps }) {
  /** @param {Step} step */
  const row = (step) => [
    badge(step.status),
    run.hosts[step.host],
    resultLink(step, "", text(run.tasks[step.task].name)),
    remark(step),
    duration(step.end - step.start),
  ];
  const headings = ["Status", "Host", "Task", "Result", "Took"];
  return section("Results", steps, 25, (page) => [table("results", headings, page.map(row))]);
}

/** @param {Found} found */
function handlerSection({ steps, has }) {
  const runs = steps.filter((step) => run.tasks[step.task].handler);
  const ran = groupBy(runs, (step) => run.tasks[step.task].name);
  const notices = run.notifications.filter(({ host, handler }) => has(host, [handler]));
  const notified = groupBy(notices, (notice) => notice.handler);
  /** @param {TextId} name */
  const row = (name) => {
    const hosts = new Set(notified.get(name)?.map((notice) => notice.host));
    const own = ran.get(name) ?? [];
    const counts = groupBy(own, (step) => step.status);
    const tally = STATUSES.filter((status) => counts.has(status)).map((status) =>
      badge(status, `${counts.get(status)?.length} ${status}`),
    );
    return [
      text(name),
      hosts.size > 0 && plural(hosts.size, "host"),
      element("div", "hosts", ...tally),
      hostLinks(own),
    ];
  };
  const names = [...new Set([...notified.keys(), ...ran.keys()])];
  return section("Handlers", names, 25, (page) => [
    table("", ["Handler", "Notified", "Results", "Hosts"], page.map(row)),
  ]);
}

/** @param {Found} found */
function warningSection({ has }) {
  const warnings = run.warnings.filter(({ report }) => has(null, [report]));
  return section("Warnings", warnings, 10, (page) => page.map(({ report }) => block(report, "warning")));
}

/** @param {Found} found */
function denialSection({ has }) {
  const denials = run.denials.filter((denial) => has(denial.host, denialTexts(denial)));
  return section("Denials", denials, 25, (page) => {
    const rows = page.map(({ host, task, step, plugin, action, subject }) => {
      const name = task !== null && text(run.tasks[task].name);
      const link = step === null ? name : resultLink(run.steps[step], "", name);
      return [text(plugin), text(action), text(subject), host !== null && run.hosts[host], link];
    });
    return [table("", ["Plugin", "Action", "Subject", "Host", "Task"], rows)];
  });
}

/** @param {Found} found */
function recapSection({ steps }) {
  const hosts = new Set(steps.map((step) => step.host));
  const recap = run.recap?.filter(({ host }) => hosts.has(host)) ?? [];
  /** @param {typeof recap} page */
  const draw = (page) => {
    const rows = page.map((counts) => [
      run.hosts[counts.host],
      ...COUNTED.map((status) => element("span", `count ${counts[status] ? status : "none"}`, number(counts[status]))),
    ]);
    return [table("recap", ["Host", ...COUNTED], rows)];
  };
  return section("Recap", recap, 25, draw, "hosts");
}
