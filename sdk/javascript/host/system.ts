/** What the target is, and who a module runs as. */

import * as host from "drover:plugin/system@0.1.0";
import { text, u32, unsigned } from "./checks.js";
import { at } from "./results.js";

export type Kernel = host.Kernel;
export type Identity = host.Identity;
export type User = host.User;
export type Group = host.Group;

/** As `uname` gives it. */
export function kernel(): Kernel {
  return host.getKernel();
}

export function identity(): Identity {
  const found = host.getIdentity();
  return {
    ...found,
    uid: unsigned(found.uid),
    effectiveUid: unsigned(found.effectiveUid),
    gid: unsigned(found.gid),
    effectiveGid: unsigned(found.effectiveGid),
    groups: Array.from(found.groups, unsigned),
  };
}

/** Takes a name or an id. It asks the system's name service, so that LDAP and the like count. */
export function findUser(user: string | number): User | undefined {
  const found = at(String(user), () => host.findUser(account(user)));
  return found ? { ...found, uid: unsigned(found.uid), gid: unsigned(found.gid) } : undefined;
}

export function findGroup(group: string | number): Group | undefined {
  const found = at(String(group), () => host.findGroup(account(group)));
  return found ? { ...found, gid: unsigned(found.gid) } : undefined;
}

function account(key: string | number): host.Account {
  return typeof key === "string" ? { tag: "name", val: text(key, "a name") } : { tag: "id", val: u32(key, "an id") };
}
