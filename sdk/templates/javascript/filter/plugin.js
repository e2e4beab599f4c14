import { Failure, filter } from "drover";

filter("my_plugin", ["text", "mark?"], (text, mark = "!") => {
  if (typeof text !== "string" || typeof mark !== "string") {
    throw new Failure("the text and the mark must be strings");
  }
  if (text === "") {
    throw new Failure("there is nothing to shout");
  }
  return text.toUpperCase() + mark;
});
