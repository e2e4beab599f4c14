import { callback, display } from "drover";

callback("my_plugin", (/** @type {{ label: string }} */ { label }) => {
  let changes = 0;
  return {
    hostResult(outcome) {
      if (outcome.status === "changed") changes += 1;
    },
    stats() {
      display.line(`${label}: ${changes}`);
    },
  };
});
