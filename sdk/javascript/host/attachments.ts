/** The files that a controller half sent along with a module's call. */

import * as host from "drover:plugin/attachments@0.1.0";
import { File } from "./file.js";
import { at } from "./results.js";

/** Opens one for reading, at its start. */
export function open(name: string): File {
  return new File(at(name, host.open), name);
}
