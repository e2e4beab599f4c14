import { fs, module } from "drover";

/**
 * @param {{ path: string, content: string }} args
 * @param {import("drover").Call} call
 */
function ensure({ path, content }, call) {
  const before = fs.find(path) ? fs.readText(path) : undefined;
  const changed = before !== content;
  if (changed && !call.checkMode) {
    fs.replace(path, content, 0o644);
  }
  return { changed, diff: call.diffMode ? { before: before ?? "", after: content } : undefined };
}

module("my_plugin", ensure);
