import { lookup } from "drover";

/**
 * @param {string[]} names
 * @param {{ greeting: string }} options
 */
function greet(names, { greeting }) {
  return names.map((name) => `${greeting}, ${name}!`);
}

lookup("my_plugin", greet);
