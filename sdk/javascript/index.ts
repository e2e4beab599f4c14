/** What a plugin imports as "drover". */

/// <reference path="./globals/types.d.ts" />
/// <reference path="./host/wit.d.ts" />

export { type ErrorKind, Failure, type FailureOptions, OsError } from "./errors.js";
export * as attachments from "./host/attachments.js";
export * as clock from "./host/clock.js";
export * as display from "./host/display.js";
export * as env from "./host/env.js";
export * as fs from "./host/fs.js";
export * as http from "./host/http.js";
export * as log from "./host/log.js";
export * as net from "./host/net.js";
export * as process from "./host/process.js";
export * as project from "./host/project.js";
export * as random from "./host/random.js";
export * as system from "./host/system.js";
export * as target from "./host/target.js";
export * as vars from "./host/vars.js";
export { callback } from "./kinds/callback.js";
export type * as events from "./kinds/events.js";
export { filter, test } from "./kinds/filter.js";
export { lookup } from "./kinds/lookup.js";
export { type Call, controller, type ModuleResult, module } from "./kinds/module.js";
export { Marker, MarkerError } from "./values/marker.js";
export { Float, isMapping, type Mapping, omit, type Scalar, Timestamp, type Value } from "./values/value.js";
