// What the reader has asked to see. It is kept in the URL's fragment, so that a view can be linked to.

import { element } from "./elements.js";

/** @import { Child } from "./elements.js" */
/** @import { Step } from "./run.js" */
/** @typedef {"q" | "status" | "scale" | "result"} Setting */

/** @param {Setting} name */
export function setting(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

/**
 * @param {Setting} name
 * @param {string} value
 */
function fragmentWith(name, value) {
  const settings = new URLSearchParams(location.hash.slice(1));
  if (value) settings.set(name, value);
  else settings.delete(name);
  // An empty fragment would scroll to the top.
  return `#${settings.toString() || "q="}`;
}

/**
 * @param {Setting} name
 * @param {string} value
 */
export function change(name, value) {
  location.replace(fragmentWith(name, value));
}

/**
 * A link that opens a result.
 * @param {Step} step
 * @param {string} classes
 * @param {Child[]} children
 */
export function resultLink(step, classes, ...children) {
  const link = element("a", classes, ...children);
  link.href = `#result=${step.id}`;
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    change("result", String(step.id));
  });
  return link;
}
