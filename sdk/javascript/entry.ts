/** The bundle's entry. It loads the author's file, and exports the world `plugin`. */

import "./globals/install.js";
import { handleEvents, startCallback } from "./kinds/callback.js";
import { applyFilter, applyTest } from "./kinds/filter.js";
import { runLookup } from "./kinds/lookup.js";
import { runController, runModule } from "./kinds/module.js";
import { explain } from "./stack.js";

declare function require(name: "drover-plugin"): void;

// Unlike `import`, this lets an error be reported with the author's own lines.
try {
  require("drover-plugin");
} catch (error) {
  throw Object.assign(new Error(explain(error)), { stack: "" });
}

export const filter = { apply: applyFilter, test: applyTest };
export const lookup = { run: runLookup };
export const module = { run: runModule };
export const controller = { run: runController };
export const callback = { start: startCallback, handle: handleEvents };
