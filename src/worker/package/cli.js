#!/usr/bin/env node
// The engine on stdin and stdout. As for the native program, all arguments make one command, unless some are quoted.

const words = process.argv.slice(2);
// V8 would optimise while the clock runs, and the first second of a game would be several times slower.
if (!words.length) require("node:v8").setFlagsFromString("--no-liftoff --no-wasm-lazy-compilation");
const engine = require("./index").start((line) => {
  if (words.length && line.startsWith("info string error:")) process.exitCode = 2;
  process.stdout.write(`${line}\n`);
});

/** @param {NodeJS.ErrnoException} error */
function fail(error) {
  if (error.code !== "EPIPE") console.error(`error: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 2);
}

process.stdout.on("error", fail);
engine.finished.then(() => process.stdout.write("", () => process.exit()), fail);
if (words.length) {
  // It would stop the search before it.
  if (words.at(-1) === "quit") words.pop();
  engine.send(/^(-h|--help)$/.test(words[0]) ? "help" : words.join(words.some((word) => word.includes(" ")) ? "\n" : " "));
  engine.end();
} else {
  require("node:readline").createInterface({ input: process.stdin }).on("line", engine.send).on("close", engine.end);
}
