// Finds what has every word of a query, in any case.

import { run, text } from "./run.js";

/** @import { Denial, Details, Part, Step, TextId } from "./run.js" */

/**
 * @typedef {object} Found
 * @property {Step[]} steps
 * @property {(host: number | null, texts: TextId[]) => boolean} has Whether the words are in these.
 */

/** @type {string[] | undefined} */
let lowerTexts;

/**
 * @param {string} query
 * @param {string[]} statuses Any, if there are none.
 * @returns {Found}
 */
export function search(query, statuses) {
  // Each distinct text is read once for a word, however many results share it.
  const words = (query.toLowerCase().match(/"[^"]+"|\S+/g) ?? []).map((written) => {
    const word = written.replace(/^"(.+)"$/, "$1");
    lowerTexts ??= run.texts.map((_, id) => text(id).toLowerCase());
    return {
      inHost: run.hosts.map((host) => host.toLowerCase().includes(word)),
      inText: lowerTexts.map((lower) => lower.includes(word)),
    };
  });
  /** @type {Found["has"]} */
  const has = (host, texts) =>
    words.every(({ inHost, inText }) => (host !== null && inHost[host]) || texts.some((id) => inText[id]));
  const steps = run.steps.filter((step) => !statuses.length || statuses.includes(step.status));
  return { steps: words.length ? steps.filter((step) => has(step.host, stepTexts(step))) : steps, has };
}

/** @param {Denial} denial */
export function denialTexts({ plugin, action, subject, task }) {
  return [plugin, action, subject, ...(task === null ? [] : [run.tasks[task].name])];
}

/** @param {Step} step */
function stepTexts(step) {
  const { name, action, play } = run.tasks[step.task];
  const texts = [name, action, play];
  addDetails(texts, step);
  for (const part of step.parts ?? []) addPart(texts, part);
  return texts;
}

/**
 * @param {TextId[]} texts
 * @param {Details} details
 */
function addDetails(texts, { delegate, error, fields = [] }) {
  if (delegate !== undefined) texts.push(delegate);
  if (error) texts.push(error.message);
  for (const [key, value] of fields) texts.push(key, value);
}

/**
 * @param {TextId[]} texts
 * @param {Part} part
 */
function addPart(texts, part) {
  if (part.kind === "item") texts.push(part.label);
  if (part.kind === "diff") texts.push(part.text);
  if (part.kind === "inclusion") texts.push(part.source);
  if ("details" in part) addDetails(texts, part.details);
}
