// The pieces that the page is made of. A string only ever becomes a text node.

import { legible, number, plural } from "./format.js";
import { MARKS, run } from "./run.js";

/** @import { Status, TextId } from "./run.js" */
/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  for (const child of children) {
    if (child) made.append(typeof child === "string" ? legible(child) : child);
  }
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(classes, action, ...children) {
  const made = element("button", classes, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @param {Status} status */
export function badge(status, label = /** @type {string} */ (status)) {
  const mark = element("span", "mark", MARKS[status]);
  mark.ariaHidden = "true";
  return element("span", `badge ${status}`, mark, label);
}

/** @param {string} what */
export function omission(what) {
  return element("span", "omission", `${what} not kept`);
}

/**
 * A text in full, with a mark where it was cut.
 * @param {TextId} id
 * @param {(content: string) => Child} show
 */
export function block(id, classes = "", show = (content) => content) {
  const kept = run.texts[id];
  if (typeof kept === "string") return element("pre", classes, show(kept));
  return element("pre", classes, show(kept.head), omission(plural(kept.omitted, "byte")), show(kept.tail));
}

/** @param {TextId} id */
export function diffBlock(id) {
  /** @type {Record<string, string>} */
  const kinds = { "+": "added", "-": "removed", "@": "hunk" };
  let inHunks = false;
  return block(id, "diff", (content) => {
    const lines = element("code", "");
    for (const line of content.split(/(?<=\n)/)) {
      inHunks ||= line.startsWith("@@");
      const isHeader = !inHunks && /^(---|\+\+\+) /.test(line);
      lines.append(element("span", isHeader ? "file" : (kinds[line[0]] ?? ""), line));
    }
    return lines;
  });
}

/**
 * @param {string} classes
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(classes, headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map((cells) => element("tr", "", ...cells.map((cell) => element("td", "", cell))));
  return element("div", "card", element("table", classes, element("thead", "", head), element("tbody", "", ...body)));
}

/**
 * Draws one page of a list at a time, so that the cost of a view doesn't grow with the run.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {string} nouns
 * @param {(page: Item[]) => Node[]} draw
 */
export function paged(items, size, nouns, draw) {
  const [content, position] = [element("div", "stack"), element("output", "")];
  let first = 0;
  /** @param {number} pages */
  const turn = (pages) => {
    const wanted = first + pages * size;
    if (wanted < 0 || wanted >= items.length) return;
    first = wanted;
    const end = Math.min(first + size, items.length);
    content.replaceChildren(...draw(items.slice(first, end)));
    position.textContent = `${number(first + 1)}–${number(end)} of ${number(items.length)} ${nouns}`;
    // A button that was really disabled would lose the focus.
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(end === items.length);
  };
  const previous = button("", () => turn(-1), "Previous");
  const next = button("", () => turn(1), "Next");
  turn(0);
  return element("div", "stack", items.length > size && element("div", "pager", previous, next, position), content);
}
