// Where the timeline's bars go, in pixels.

import { duration } from "./format.js";
import { run, text } from "./run.js";

/** @import { Step } from "./run.js" */

/**
 * @typedef {object} Axis
 * @property {number} width
 * @property {(step: Step) => [number, number]} span
 * @property {{ left: number, label: string }[]} ticks
 */

/** Room for a bar's mark, and for a pointer. */
const NARROWEST_BAR = 16;
const COLUMN_WIDTH = 24;
const TICK_GAP = 110;

/**
 * One column for each task.
 * @param {Step[][]} columns
 * @returns {Axis}
 */
export function taskAxis(columns) {
  const lefts = new Map(columns.flatMap((column, index) => column.map((step) => [step, index * COLUMN_WIDTH])));
  return {
    width: columns.length * COLUMN_WIDTH,
    span: (step) => [lefts.get(step) ?? 0, (lefts.get(step) ?? 0) + COLUMN_WIDTH],
    ticks: columns.map(([{ task }], index) => ({ left: index * COLUMN_WIDTH, label: text(run.tasks[task].name) })),
  };
}

/**
 * Time, stretched wherever a bar would be too narrow. Every lane is stretched alike, so what happened first is
 * always further left.
 * @param {Step[]} steps
 * @param {number} room
 * @returns {Axis}
 */
export function timeAxis(steps, room) {
  const edges = steps.flatMap((step) => [
    { step, time: step.start, side: 0 },
    { step, time: step.end, side: 1 },
  ]);
  edges.sort((a, b) => a.time - b.time || a.step.id - b.step.id);
  const elapsed = Math.max(edges[edges.length - 1].time - edges[0].time, 1);

  /** @param {number} length What the elapsed time would take unstretched. */
  const layOut = (length) => {
    /** @type {Map<Step, [number, number]>} */
    const spans = new Map();
    /** @type {Axis["ticks"]} */
    const ticks = [];
    let [left, now, nextTick] = [0, edges[0].time, 0];
    for (const { step, time, side } of edges) {
      const start = spans.get(step)?.[0];
      const reached = Math.max(left + ((time - now) * length) / elapsed, side ? (start ?? 0) + NARROWEST_BAR : 0);
      for (; nextTick < reached; nextTick += TICK_GAP) {
        ticks.push({ left: nextTick, label: duration(now + ((time - now) * (nextTick - left)) / (reached - left)) });
      }
      [left, now] = [reached, time];
      spans.set(step, [start ?? left, left]);
    }
    return { width: left, spans, ticks: ticks.filter((tick) => !tick.left || tick.left + TICK_GAP / 2 < left) };
  };

  // The longest that fits. Below a third of the room, durations could no longer be compared, so it scrolls.
  let [fitting, excessive] = [room / 3, room];
  while (excessive - fitting > 4) {
    const middle = (fitting + excessive) / 2;
    if (layOut(middle).width <= room) fitting = middle;
    else excessive = middle;
  }
  const { width, spans, ticks } = layOut(fitting);
  return { width, ticks, span: (step) => spans.get(step) ?? [0, 0] };
}
