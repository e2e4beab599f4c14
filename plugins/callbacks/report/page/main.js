// Draws the page, and draws it again when the view changes.

import { badge, button, byId, element } from "./elements.js";
import { legible, number, plural } from "./format.js";
import { resultView } from "./result.js";
import { groupBy, run, STATUSES } from "./run.js";
import { search } from "./search.js";
import { SECTIONS } from "./sections.js";
import { playbookNames, summaryView, verdict } from "./summary.js";
import { change, setting } from "./view.js";

/** @import { Status } from "./run.js" */

const TYPING_PAUSE_MILLISECONDS = 150;

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const dialog = /** @type {HTMLDialogElement} */ (byId("result"));
const stepsByStatus = groupBy(run.steps, (step) => step.status);
const filters = new Map(
  STATUSES.filter((status) => stepsByStatus.has(status)).map((status) => [status, filter(status)]),
);

/** @type {string | undefined} */
let drawnView;
let typing = 0;

function chosenStatuses() {
  return setting("status").split(",").filter(Boolean);
}

/** @param {Status} status */
function filter(status) {
  const toggle = () => {
    const chosen = new Set(chosenStatuses());
    if (!chosen.delete(status)) chosen.add(status);
    change("status", [...chosen].join(","));
  };
  return button(status, toggle, badge(status), number(stepsByStatus.get(status)?.length ?? 0));
}

function drawSections() {
  const [query, statuses] = [setting("q"), chosenStatuses()];
  // Opening a result leaves the lists, their pages and the focus as they are.
  const wanted = JSON.stringify([query, statuses, setting("scale")]);
  if (wanted === drawnView) return;
  drawnView = wanted;
  if (!typing) searchBox.value = query;
  for (const [status, toggle] of filters) toggle.ariaPressed = String(statuses.includes(status));
  const found = search(query, statuses);
  byId("matches").textContent = `${number(found.steps.length)} of ${plural(run.steps.length, "result")}`;
  const drawn = SECTIONS.map((draw) => draw(found)).filter((made) => made !== undefined);
  const focused = document.activeElement?.id;
  byId("sections").replaceChildren(...(drawn.length ? drawn : [element("p", "note", "There is nothing to show.")]));
  if (focused) document.getElementById(focused)?.focus();
}

function drawResult() {
  const step = run.steps[Number.parseInt(setting("result"), 10)];
  if (!step) return dialog.close();
  dialog.replaceChildren(resultView(step, () => dialog.close()));
  if (!dialog.open) dialog.showModal();
}

function drawView() {
  drawSections();
  drawResult();
}

searchBox.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = 0;
    change("q", searchBox.value);
  }, TYPING_PAUSE_MILLISECONDS);
});
dialog.addEventListener("close", () => change("result", ""));
dialog.addEventListener("mousedown", ({ target, offsetX }) => {
  if (target === dialog && offsetX < 0) dialog.close();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox || dialog.open) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
});
addEventListener("hashchange", drawView);

document.title = legible(`${verdict()[1]}: ${playbookNames()} – drover`);
byId("summary").append(summaryView());
byId("filters").append(...filters.values());
if (run.exitCode === null) searchBox.closest("search")?.remove();
else drawView();
