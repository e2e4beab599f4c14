import { callback, type events, Failure, http } from "drover";

const TIMEOUT_MILLISECONDS = 10_000;

callback("webhook", ({ url }: { url: string }, { checkMode }) => {
  if (!/^https?:\/\//i.test(url)) {
    throw new Failure("the webhook's url must start with http:// or https://");
  }
  let playbook: string | undefined;
  let hosts: events.HostStats[] = [];

  function post(text: string, time: Date, details: object): void {
    const body = JSON.stringify({ text: escapeMarkup(text), time, playbook, check_mode: checkMode, ...details });
    const headers = { "content-type": "application/json" };
    const response = http.send(url, { method: "POST", headers, body, timeout: TIMEOUT_MILLISECONDS });
    if (!response.ok) throw new Failure(`the webhook answered with status ${response.status}`);
  }

  return {
    playbookStart(path) {
      playbook = path;
    },
    hostResult({ status, ignored, host, task, result }, time) {
      if (ignored || (status !== "failed" && status !== "unreachable")) return;
      const message = typeof result.msg === "string" ? result.msg : undefined;
      const text = `${host} ${status === "failed" ? "failed" : "was unreachable"} at "${task.name}"`;
      post(message ? `${text}: ${message}` : text, time, { event: status, host, task: task.name, message });
    },
    stats(stats) {
      hosts = stats.hosts;
    },
    // Unlike `stats`, this comes even when an error cuts the run short.
    runEnd(exitCode, time) {
      const counts = (["ok", "changed", "unreachable", "failed"] as const).map(
        (name) => `${name}=${hosts.reduce((sum, host) => sum + host[name], 0)}`,
      );
      const ending = exitCode === 0 ? "succeeded" : `failed with exit code ${exitCode}`;
      const text = `${playbook ?? "The run"} ${ending}${hosts.length > 0 ? `: ${counts.join(" ")}` : ""}`;
      post(text, time, { event: "summary", exit_code: exitCode, hosts });
    },
  };
});

/** Slack would take `<!channel>` or `<https://…|here>` in a host's message for a mention or a link. */
function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
