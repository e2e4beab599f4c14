/** TCP, from the machine that the plugin runs on. */

import * as host from "drover:plugin/net@0.1.0";
import { known, milliseconds, text, whole } from "./checks.js";
import { at } from "./results.js";
import { Stream } from "./stream.js";

export type Options = {
  /** In milliseconds, for each address that is tried, and then for each read and write. The default is 30,000. */
  timeout?: number | undefined;
};

class Connection extends Stream<host.Connection> {
  /** Tells the other end that nothing more will be written. */
  finish(): void {
    this.use((connection) => connection.finish());
  }
}

export type { Connection };

export function connect(hostName: string, port: number, options: Options = {}): Connection {
  const { timeout = 30_000 } = known(options, ["timeout"]);
  const address = `${text(hostName, "the host")}:${port}`;
  const handle = at(address, () => host.connect(hostName, whole(port, "the port", 65_535), milliseconds(timeout)));
  return new Connection(handle, address);
}
