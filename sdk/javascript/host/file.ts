/** Open files, and what is known about any file. */

import type * as host from "drover:plugin/fs@0.1.0";
import { known, optional, permissions, u32, unsigned, whole } from "./checks.js";
import { toDate } from "./instant.js";
import { Stream } from "./stream.js";

export type FileKind = host.FileKind;

export type Metadata = {
  kind: FileKind;
  /** The permission bits, with setuid, setgid and sticky. */
  mode: number;
  uid: number;
  gid: number;
  size: number;
  inode: bigint;
  device: bigint;
  /** The device that a device file stands for. */
  specialDevice: bigint;
  linkCount: number;
  blocks: number;
  blockSize: number;
  accessed: Date;
  modified: Date;
  statusChanged: Date;
};

/** What is left out stays as it is. */
export type Owner = { uid?: number | undefined; gid?: number | undefined };

export class File extends Stream<host.File> {
  /** From the start of the file. */
  seek(offset: number): void {
    this.use((file) => file.seek(BigInt(whole(offset, "the offset", Number.MAX_SAFE_INTEGER))));
  }

  metadata(): Metadata {
    return toMetadata(this.use((file) => file.metadata()));
  }

  setMode(mode: number): void {
    this.use((file) => file.setMode(permissions(mode)));
  }

  setOwner(owner: Owner): void {
    const { uid, gid } = known(owner, ["uid", "gid"]);
    this.use((file) => file.setOwner(accountId(uid), accountId(gid)));
  }

  /** Waits until the contents are on the disk. */
  sync(): void {
    this.use((file) => file.sync());
  }
}

export function accountId(id: number | undefined): number | null {
  return optional(id, () => u32(id, "an id"));
}

export function toMetadata(found: host.Metadata): Metadata {
  return {
    ...found,
    uid: unsigned(found.uid),
    gid: unsigned(found.gid),
    size: Number(found.size),
    linkCount: Number(found.linkCount),
    blocks: Number(found.blocks),
    blockSize: Number(found.blockSize),
    accessed: toDate(found.accessed),
    modified: toDate(found.modified),
    statusChanged: toDate(found.statusChanged),
  };
}
