/** Says where an exception came from, in the author's files rather than in the bundle. */

/** In base64. The build puts it on a line before the bundle's first. */
declare const droverSourceMap: string;

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const FRAME = /^\s*at (.*) \(.*:(\d+):(\d+)\)$/;

/** Lines and columns count from 0. */
type Segment = { bundleColumn: number; source: number; line: number; column: number };

let sourceMap: { sources: string[]; lines: Segment[][] } | undefined;

// The SDK's own frames count towards the limit, and are then left out.
Object.assign(Error, { stackTraceLimit: 30 });

export function explain(error: unknown): string {
  if (!(error instanceof Error)) return `uncaught exception: ${String(error)}`;
  const frames = String(error.stack).split("\n").flatMap(translate);
  return [String(error), ...frames].join("\n");
}

function translate(frame: string): string[] {
  const [, name, line, column] = FRAME.exec(frame) ?? [];
  if (!sourceMap) {
    const { sources, mappings } = JSON.parse(atob(droverSourceMap));
    sourceMap = { sources, lines: parse(mappings) };
  }
  const segments = sourceMap.lines[Number(line) - 2] ?? [];
  const found = segments.findLast((segment) => segment.bundleColumn < Number(column)) ?? segments[0];
  const file = found && sourceMap.sources[found.source];
  if (!found || !file || file.startsWith(".drover/")) return [];
  const place = `${file}:${found.line + 1}:${found.column + 1}`;
  return [name === "<anonymous>" || name === file ? `    at ${place}` : `    at ${name} (${place})`];
}

/** Each number in a source map is the difference from the one before. */
function parse(mappings: string): Segment[][] {
  const last = { bundleColumn: 0, source: 0, line: 0, column: 0 };
  return mappings.split(";").map((segments) => {
    last.bundleColumn = 0;
    return (segments ? segments.split(",") : []).map((segment) => {
      const [bundleColumn = 0, source = 0, line = 0, column = 0] = numbers(segment);
      last.bundleColumn += bundleColumn;
      last.source += source;
      last.line += line;
      last.column += column;
      return { ...last };
    });
  });
}

/** A digit has five bits of a number, and a sixth that says more follow. The lowest bit is the sign. */
function numbers(segment: string): number[] {
  const found = [];
  let [bits, shift] = [0, 0];
  for (const letter of segment) {
    const digit = DIGITS.indexOf(letter);
    bits |= (digit & 31) << shift;
    shift += 5;
    if (digit < 32) {
      found.push(bits & 1 ? -(bits >>> 1) : bits >>> 1);
      [bits, shift] = [0, 0];
    }
  }
  return found;
}
