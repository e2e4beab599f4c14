/** HTTP and HTTPS, from the machine that the plugin runs on. */

import * as host from "drover:plugin/http@0.1.0";
import { OsError } from "../errors.js";
import { data, entries, known, milliseconds, text } from "./checks.js";
import { orThrow } from "./results.js";

export type Options = {
  /** The default is GET. */
  method?: string | undefined;
  /** drover sets `Host` and `Content-Length` itself. */
  headers?: Record<string, string> | [string, string][] | undefined;
  body?: string | Uint8Array | undefined;
  /** In milliseconds, for the whole exchange. The default is 30,000. */
  timeout?: number | undefined;
};

class Response {
  constructor(
    readonly status: number,
    /** Names are in lower case. */
    readonly headers: [string, string][],
    readonly body: Uint8Array,
  ) {}

  /** Whether the status is 2xx. */
  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** The first header of that name. */
  header(name: string): string | undefined {
    return this.headers.find(([found]) => found === name.toLowerCase())?.[1];
  }

  /** With U+FFFD for whatever is not UTF-8. */
  text(): string {
    return new TextDecoder().decode(this.body);
  }

  json(): unknown {
    return JSON.parse(this.text());
  }
}

export type { Response };

/** Waits for the response. Any status is a response, and a redirect is not followed. */
export function send(url: string, options: Options = {}): Response {
  const {
    method = "GET",
    headers = [],
    body = "",
    timeout = 30_000,
  } = known(options, ["method", "headers", "body", "timeout"]);
  const pairs = Array.isArray(headers) ? headers : entries(headers, "the headers");
  const request: host.Request = {
    method: text(method, "the method"),
    url: text(url, "the URL"),
    headers: pairs.map(([name, value]) => [text(name, "a header's name"), text(value, `the header ${name}`)]),
    body: data(body, "the body"),
    timeoutMilliseconds: milliseconds(timeout),
  };
  // An error names only the host and port, as the rest of a URL often holds a token.
  const address = /^https?:\/\/(?:[^/?#]*@)?([^/?#]+)/i.exec(url)?.[1];
  const reply = orThrow(
    () => host.send(request),
    (cause: OsError) => new OsError(cause, address),
  );
  return new Response(reply.status, reply.headers, reply.body);
}
