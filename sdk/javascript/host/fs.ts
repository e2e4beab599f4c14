/** The files of the machine that the plugin runs on. A mode is for a new file only, and is less the umask. */

import * as host from "drover:plugin/fs@0.1.0";
import { Failure, OsError } from "../errors.js";
import { bytesToOctets, octetsToText } from "../utf8.js";
import { data, flag, known, optional, permissions, text, u32, unsigned } from "./checks.js";
import { accountId, File, type FileKind, type Metadata, type Owner, toMetadata } from "./file.js";
import { toInstant } from "./instant.js";
import { at, orThrow } from "./results.js";

export type { File, FileKind, Metadata, Owner };

/** With `follow: false`, a symbolic link at the end of the path stands for itself. */
export type Links = { follow?: boolean };

export type Entry = { name: string; kind: FileKind };

/** Sizes are in blocks of `blockSize` bytes. */
export type Usage = Record<keyof host.Usage, number>;

export type Access = { read?: boolean; write?: boolean; execute?: boolean };

export type OpenFlags = {
  read?: boolean;
  write?: boolean;
  append?: boolean;
  create?: boolean;
  /** With `create`: fail if anything is there, a link included. */
  exclusive?: boolean;
  truncate?: boolean;
};

export type Times = { accessed?: Date | undefined; modified?: Date | undefined };

export function open(path: string, flags: OpenFlags = { read: true }, mode = 0o600): File {
  const checked = switches(flags, ["read", "write", "append", "create", "exclusive", "truncate"]);
  const handle = at(path, () => host.open(path, checked, permissions(mode)));
  return new File(handle, path);
}

export function read(path: string): Uint8Array {
  using file = open(path);
  return file.readToEnd();
}

/** Fails unless the file is UTF-8, so that writing the text back never damages it. */
export function readText(path: string): string {
  const contents = octetsToText(bytesToOctets(read(path)));
  if (contents === undefined) throw new Failure(`${JSON.stringify(path)} is not UTF-8`);
  return contents;
}

/** Writes in place. Others may see the file half written, which {@link replace} prevents. */
export function write(path: string, contents: string | Uint8Array, mode = 0o600): void {
  const bytes = data(contents, "the contents");
  using file = open(path, { write: true, create: true, truncate: true }, mode);
  file.write(bytes);
}

/** Gives a file new contents, all at once or not at all. An old file keeps its mode, owner and attributes. */
export function replace(path: string, contents: string | Uint8Array, mode = 0o600): void {
  at(path, () => host.replace(path, data(contents, "the contents"), permissions(mode)));
}

export function stat(path: string, links: Links = {}): Metadata {
  return toMetadata(at(path, () => host.stat(path, following(links))));
}

/** As {@link stat}, but gives undefined if nothing is there. */
export function find(path: string, links: Links = {}): Metadata | undefined {
  try {
    return stat(path, links);
  } catch (error) {
    if (error instanceof OsError && (error.kind === "not-found" || error.kind === "not-a-directory")) return undefined;
    throw error;
  }
}

export function canAccess(path: string, access: Access): boolean {
  return at(path, () => host.canAccess(path, switches(access, ["read", "write", "execute"])));
}

/** In no particular order, and without `.` and `..`. */
export function listDirectory(path: string): Entry[] {
  return at(path, host.listDirectory);
}

export function readLink(path: string): string {
  return at(path, host.readLink);
}

/** The absolute path with every link resolved. What doesn't exist is kept as it is written. */
export function realPath(path: string): string {
  return at(path, host.realPath);
}

export function fileSystemUsage(path: string): Usage {
  const counts = Object.entries(at(path, host.fileSystemUsage));
  return Object.fromEntries(counts.map(([name, count]) => [name, Number(count)])) as Usage;
}

/** Linux's inode flags, which `lsattr` shows. */
export function inodeFlags(path: string): number {
  return unsigned(at(path, host.inodeFlags));
}

export function listExtendedAttributes(path: string, links: Links = {}): string[] {
  return at(path, () => host.listExtendedAttributes(path, following(links)));
}

export function getExtendedAttribute(path: string, name: string, links: Links = {}): Uint8Array {
  return at(path, () => host.getExtendedAttribute(path, text(name, "the name"), following(links)));
}

export function createDirectory(path: string, mode = 0o700): void {
  at(path, () => host.createDirectory(path, permissions(mode)));
}

/** The directory must be empty. */
export function removeDirectory(path: string): void {
  at(path, host.removeDirectory);
}

export function removeFile(path: string): void {
  at(path, host.removeFile);
}

/** Atomic, and replaces what is there. */
export function rename(path: string, newPath: string): void {
  between(path, newPath, host.rename);
}

export function createSymlink(target: string, path: string): void {
  at(path, () => host.createSymlink(text(target, "the link's target"), path));
}

export function createHardLink(existing: string, path: string): void {
  between(existing, path, host.createHardLink);
}

/** Follows a link. The umask doesn't apply. */
export function setMode(path: string, mode: number): void {
  at(path, () => host.setMode(path, permissions(mode)));
}

export function setOwner(path: string, owner: Owner, links: Links = {}): void {
  const { uid, gid } = known(owner, ["uid", "gid"]);
  at(path, () => host.setOwner(path, accountId(uid), accountId(gid), following(links)));
}

/** A time that is left out stays as it is. */
export function setTimes(path: string, times: Times, links: Links = {}): void {
  const { accessed, modified } = known(times, ["accessed", "modified"]);
  at(path, () => host.setTimes(path, optional(accessed, toInstant), optional(modified, toInstant), following(links)));
}

export function setInodeFlags(path: string, flags: number): void {
  at(path, () => host.setInodeFlags(path, u32(flags, "the flags")));
}

export function setExtendedAttribute(
  path: string,
  name: string,
  content: string | Uint8Array,
  links: Links = {},
): void {
  at(path, () =>
    host.setExtendedAttribute(path, text(name, "the name"), data(content, "the content"), following(links)),
  );
}

/** A private directory, which drover removes with all that it holds when the call ends. */
export function scratchDirectory(): string {
  return orThrow(host.scratchDirectory, (cause: OsError) => new OsError(cause));
}

/** A hidden name at which to prepare what will be renamed over a path. drover removes what is left there. */
export function temporaryPath(beside: string): string {
  return at(beside, host.temporaryPath);
}

/** A name for a backup of a path, such as `app.conf.4711.2025-01-31@23:59:59~`. */
export function backupPath(path: string): string {
  return at(path, host.backupPath);
}

function following(links: Links): host.Links {
  const { follow = true } = known(links, ["follow"]);
  return flag(follow, "follow") ? "follow" : "no-follow";
}

function switches<Flags extends object>(flags: Flags, names: (keyof Flags & string)[]): Flags {
  for (const [name, value] of Object.entries(known(flags, names))) flag(value ?? false, name);
  return flags;
}

/** The fault may lie with either path, so the error names both. */
function between(from: string, to: string, call: (from: string, to: string) => void): void {
  orThrow(
    () => call(text(from, "a path"), text(to, "a path")),
    (cause: OsError) => {
      const error = new OsError(cause, from);
      error.message += ` -> ${JSON.stringify(to)}`;
      return error;
    },
  );
}
