/** A plugin's top level runs during the build, with no drover to call. Every instance starts from its memory. */

import * as host from "drover:plugin/random@0.1.0";

const POOL_BYTES = 512;

/** Absent once an instance has been called. */
let postponed: (() => void)[] | undefined = [];

export function onceRunning(action: () => void): void {
  if (postponed) postponed.push(action);
  else action();
}

export function leaveSnapshot(): void {
  const actions = postponed ?? [];
  postponed = undefined;
  for (const action of actions) action();
}

const seededAtBuild = Math.random;
let pool = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
let used = 0;

// QuickJS's own would give the same numbers in every call.
Math.random = (): number => {
  if (postponed) return seededAtBuild();
  if (used === pool.byteLength) [pool, used] = [new DataView(host.bytes(POOL_BYTES).buffer), 0];
  used += 8;
  return ((pool.getUint32(used - 8) >>> 11) * 2 ** 32 + pool.getUint32(used - 4)) / 2 ** 53;
};
