// With the driver before it, this is `index.js`: the engine within a program for Node.

/** @type {import("./index").start} */
exports.start = (hear) => drive((name) => require("node:fs/promises").readFile(`${__dirname}/${name}`), setImmediate, hear);
