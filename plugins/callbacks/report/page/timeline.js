// A lane for each host, and a bar for each of its tasks.

import { taskAxis, timeAxis } from "./axis.js";
import { button, byId, element, paged } from "./elements.js";
import { duration, legible } from "./format.js";
import { groupBy, MARKS, run, text } from "./run.js";
import { change, resultLink, setting } from "./view.js";

/** @import { Axis } from "./axis.js" */
/** @import { Step } from "./run.js" */
/** @import { Found } from "./search.js" */

const LANES_ON_A_PAGE = 20;
const COLUMNS_ON_A_PAGE = 200;
/** The hosts' names and the margins, as page.css has them. */
const GUTTER = 200;
const HINT = "Select a bar to open its result. Arrow keys move between bars.";

const stepsByHost = groupBy(run.steps, (step) => step.host);
const hostOrder = new Intl.Collator("en", { numeric: true });

/** @param {Found} found */
export function timelineSection({ steps }) {
  if (!steps.length) return undefined;
  const matches = new Set(steps);
  const hosts = [...new Set(steps.map((step) => step.host))];
  hosts.sort((a, b) => hostOrder.compare(run.hosts[a], run.hosts[b]));
  const lanes = paged(hosts, LANES_ON_A_PAGE, "hosts", (shown) => [
    paged(columnsOf(shown), COLUMNS_ON_A_PAGE, "tasks", (columns) => chart(shown, columns, matches)),
  ]);
  const heading = element("div", "heading", element("h2", "", "Timeline"), scaleButton("time"), scaleButton("task"));
  const made = element("section", "", heading, lanes);
  made.id = "timeline";
  return made;
}

function scale() {
  return setting("scale") === "task" ? "task" : "time";
}

/** @param {ReturnType<typeof scale>} name */
function scaleButton(name) {
  const made = button("", () => change("scale", name), `By ${name}`);
  made.id = `scale-${name}`;
  made.ariaPressed = String(scale() === name);
  return made;
}

/**
 * Steps of the same task, in the order that they began. A task that a host runs again gets a new column.
 * @param {number[]} hosts
 */
function columnsOf(hosts) {
  const steps = hosts.flatMap((host) => stepsByHost.get(host) ?? []).sort((a, b) => a.id - b.id);
  /** @type {Map<string, number>} */
  const repeats = new Map();
  const columns = groupBy(steps, ({ host, task }) => {
    const repeat = repeats.get(`${host} ${task}`) ?? 0;
    repeats.set(`${host} ${task}`, repeat + 1);
    return `${task} ${repeat}`;
  });
  return [...columns.values()];
}

/**
 * @param {number[]} hosts
 * @param {Step[][]} columns
 * @param {Set<Step>} matches
 */
function chart(hosts, columns, matches) {
  const steps = columns.flat();
  const room = Math.max(byId("sections").clientWidth - GUTTER, 300);
  const axis = scale() === "task" ? taskAxis(columns) : timeAxis(steps, room);
  const byHost = groupBy(steps, (step) => step.host);
  const rows = hosts.map((host) => {
    const own = (byHost.get(host) ?? []).sort((a, b) => axis.span(a)[0] - axis.span(b)[0]);
    return own.map((step) => bar(step, axis, matches.has(step)));
  });
  const ticks = axis.ticks.map(({ left, label }) => {
    const tick = element("span", "tick", label);
    tick.style.left = `${left}px`;
    return tick;
  });
  const lanes = rows.map((bars, index) => lane(run.hosts[hosts[index]], axis, bars));
  const made = element("div", `card chart by-${scale()}`, lane("", axis, ticks), ...lanes);
  steer(
    made,
    rows.filter((bars) => bars.length),
  );
  const readout = element(
    "p",
    "note readout",
    scale() === "time" ? `${HINT} Time stretches to fit short tasks.` : HINT,
  );
  for (const type of ["focusin", "pointerover"]) {
    made.addEventListener(type, ({ target }) => {
      if (target instanceof HTMLAnchorElement) readout.textContent = target.title;
    });
  }
  return [made, readout];
}

/**
 * @param {string} name
 * @param {Axis} axis
 * @param {HTMLElement[]} contents
 */
function lane(name, axis, contents) {
  const [label, track] = [element("span", "name", name), element("div", "track", ...contents)];
  label.title = legible(name);
  track.style.width = `${axis.width}px`;
  return element("div", name ? "lane" : "lane ruler", label, track);
}

/**
 * @param {Step} step
 * @param {Axis} axis
 * @param {boolean} isMatch
 */
function bar(step, axis, isMatch) {
  const [left, right] = axis.span(step);
  const name = text(run.tasks[step.task].name).slice(0, 200);
  const label = right - left > 70 ? `${MARKS[step.status]} ${name}` : MARKS[step.status];
  const made = resultLink(step, `bar ${step.status}${isMatch ? "" : " faded"}`, label);
  made.title = legible([run.hosts[step.host], name, step.status, duration(step.end - step.start)].join(" · "));
  made.ariaLabel = made.title;
  made.tabIndex = -1;
  made.style.left = `${left}px`;
  made.style.width = `${right - left - 1}px`;
  return made;
}

/**
 * Makes the chart one stop for Tab, with arrow keys to move inside it.
 * @param {HTMLElement} container
 * @param {HTMLElement[][]} rows
 */
function steer(container, rows) {
  let current = rows[0][0];
  current.tabIndex = 0;
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLAnchorElement)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    const row = rows.findIndex((bars) => bars.includes(current));
    const [bars, index] = [rows[row], rows[row].indexOf(current)];
    /** @param {HTMLElement} other */
    const distance = (other) => Math.abs(other.offsetLeft - current.offsetLeft);
    /** @param {HTMLElement[] | undefined} others */
    const nearest = (others) => others?.toSorted((a, b) => distance(a) - distance(b))[0];
    /** @type {Record<string, HTMLElement | undefined>} */
    const moves = {
      ArrowLeft: bars[index - 1],
      ArrowRight: bars[index + 1],
      ArrowUp: nearest(rows[row - 1]),
      ArrowDown: nearest(rows[row + 1]),
      Home: bars[0],
      End: bars.at(-1),
    };
    if (event.altKey || !(event.key in moves)) return;
    event.preventDefault();
    moves[event.key]?.focus();
  });
}
