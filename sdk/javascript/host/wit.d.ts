// The imports of the world `plugin`, as componentize-qjs binds them. ../tests calls them in the real sandbox.

declare module "drover:plugin/log@0.1.0" {
  type Level = "debug" | "info" | "warning";
  function write(level: Level, message: string): void;
}

declare module "drover:plugin/clock@0.1.0" {
  type Instant = { seconds: bigint; nanoseconds: number };
  type Zone = { secondsEast: number; abbreviation: string; daylightSaving: boolean };
  function now(): Instant;
  function monotonic(): bigint;
  function sleep(nanoseconds: bigint): void;
  function localZone(at: Instant): Zone;
}

declare module "drover:plugin/random@0.1.0" {
  function bytes(count: number): Uint8Array;
}

declare module "drover:plugin/mappings@0.1.0" {
  function keys(handle: number): Uint8Array;
  function get(handle: number, key: Uint8Array): Uint8Array | null;
}

declare module "drover:plugin/env@0.1.0" {
  function get(name: string): string | null;
  function all(): [string, string][];
}

declare module "drover:plugin/display@0.1.0" {
  function write(channel: "stdout" | "stderr", text: string, color: string | null): void;
  function columns(): number | null;
  function colored(): boolean;
}

declare module "drover:plugin/fs@0.1.0" {
  import type { Instant } from "drover:plugin/clock@0.1.0";

  type FileKind = "regular" | "directory" | "symlink" | "block-device" | "character-device" | "fifo" | "socket";
  type Links = "follow" | "no-follow";
  type Flags<Name extends string> = Partial<Record<Name, boolean>>;
  type Metadata = { kind: FileKind; mode: number; uid: number; gid: number } & Record<
    "size" | "inode" | "device" | "specialDevice" | "linkCount" | "blocks" | "blockSize",
    bigint
  > &
    Record<"accessed" | "modified" | "statusChanged", Instant>;
  type Usage = Record<"blockSize" | "blocks" | "availableBlocks" | "inodes" | "availableInodes", bigint>;

  interface Stream extends Disposable {
    read(limit: number): Uint8Array;
    write(bytes: Uint8Array): void;
  }

  interface File extends Stream {
    seek(offset: bigint): void;
    metadata(): Metadata;
    setMode(mode: number): void;
    setOwner(uid: number | null, gid: number | null): void;
    sync(): void;
  }

  function open(
    path: string,
    flags: Flags<"read" | "write" | "append" | "create" | "exclusive" | "truncate">,
    mode: number,
  ): File;
  function stat(path: string, links: Links): Metadata;
  function canAccess(path: string, access: Flags<"read" | "write" | "execute">): boolean;
  function listDirectory(path: string): { name: string; kind: FileKind }[];
  function readLink(path: string): string;
  function realPath(path: string): string;
  function fileSystemUsage(path: string): Usage;
  function inodeFlags(path: string): number;
  function listExtendedAttributes(path: string, links: Links): string[];
  function getExtendedAttribute(path: string, name: string, links: Links): Uint8Array;
  function createDirectory(path: string, mode: number): void;
  function removeDirectory(path: string): void;
  function removeFile(path: string): void;
  function rename(from: string, to: string): void;
  function createSymlink(text: string, path: string): void;
  function createHardLink(existing: string, path: string): void;
  function setMode(path: string, mode: number): void;
  function setOwner(path: string, uid: number | null, gid: number | null, links: Links): void;
  function setTimes(path: string, accessed: Instant | null, modified: Instant | null, links: Links): void;
  function setInodeFlags(path: string, flags: number): void;
  function setExtendedAttribute(path: string, name: string, content: Uint8Array, links: Links): void;
  function replace(path: string, contents: Uint8Array, mode: number): void;
  function scratchDirectory(): string;
  function temporaryPath(beside: string): string;
  function backupPath(of: string): string;
}

declare module "drover:plugin/attachments@0.1.0" {
  import type { File } from "drover:plugin/fs@0.1.0";

  function open(name: string): File;
}

declare module "drover:plugin/process@0.1.0" {
  type Command = {
    program: string;
    arguments: string[];
    directory: string | null;
    environment: [string, string][];
    stdin: Uint8Array;
    live: boolean;
  };
  function run(command: Command): { status: number; stdout: Uint8Array; stderr: Uint8Array };
}

declare module "drover:plugin/net@0.1.0" {
  import type { Stream } from "drover:plugin/fs@0.1.0";

  interface Connection extends Stream {
    finish(): void;
  }
  function connect(host: string, port: number, timeoutMilliseconds: number): Connection;
}

declare module "drover:plugin/http@0.1.0" {
  type Message = { headers: [string, string][]; body: Uint8Array };
  type Request = Message & { method: string; url: string; timeoutMilliseconds: number };
  function send(request: Request): Message & { status: number };
}

declare module "drover:plugin/system@0.1.0" {
  type Kernel = { system: string; nodeName: string; release: string; version: string; machine: string };
  type Identity = {
    uid: number;
    effectiveUid: number;
    gid: number;
    effectiveGid: number;
    groups: number[];
    umask: number;
  };
  type User = { name: string; uid: number; gid: number; gecos: string; home: string; shell: string };
  type Group = { name: string; gid: number; members: string[] };
  type Account = { tag: "name"; val: string } | { tag: "id"; val: number };
  function getKernel(): Kernel;
  function getIdentity(): Identity;
  function findUser(account: Account): User | null;
  function findGroup(account: Account): Group | null;
}

declare module "drover:plugin/vars@0.1.0" {
  function get(name: string): Uint8Array | null;
  function names(): string[];
}

declare module "drover:plugin/project@0.1.0" {
  type Delimiters = { start: string; end: string };
  type RenderOptions = {
    variables: Uint8Array | null;
    trimBlocks: boolean;
    lstripBlocks: boolean;
    newline: "lf" | "cr" | "crlf";
    block: Delimiters | null;
    variable: Delimiters | null;
    comment: Delimiters | null;
  };
  function baseDirectory(): string;
  function taskAction(): string | null;
  function findFile(folder: string, name: string): string;
  function readFile(path: string): Uint8Array;
  function renderFile(path: string, options: RenderOptions): Uint8Array;
  function matchHosts(pattern: string): string[];
  function setting(name: string): Uint8Array;
}

declare module "drover:plugin/target@0.1.0" {
  type Content = { tag: "bytes"; val: Uint8Array } | { tag: "file"; val: string };
  function runModule(name: string, args: Uint8Array, attachments: { name: string; content: Content }[]): Uint8Array;
  function receive(source: string, destination: string): void;
  function reconnect(): void;
}
