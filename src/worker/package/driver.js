// Runs the engine's WebAssembly. `src/host/javascript.rs` says what it imports.
//
// A search must hear `stop`, which no browser can tell a busy worker without special headers. So every few milliseconds the
// engine saves its stack and returns (Binaryen's Asyncify), the messages are delivered, and it goes on where it was.

const TURN_MILLISECONDS = 4;
/** Room for the saved stack, in pages of 64 kB. */
const STACK_PAGES = 64;
const REWINDING = 2;
/** @type {Record<string, string[]>} */
const DATA_FILES = { c: ["chess.net", "bitbases.bin", "distances.bin"], a: ["ataxx.net"] };

/**
 * @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} read
 * @param {(resume: () => void) => void} defer calls back once the waiting events have been handled
 * @param {(line: string) => void} hear
 * @returns {import("./index").Engine}
 */
function drive(read, defer, hear) {
  /**
   * `null` is the end of the input.
   * @type {(string | null)[]}
   */
  const messages = [];
  /** @type {Map<string, Uint8Array | null>} */
  const files = new Map();
  /** @type {{memory: WebAssembly.Memory} & Record<string, (argument?: number) => number>} */
  let engine;
  /** @type {Uint8Array} */
  let held;
  /** @type {Promise<unknown> | null} */
  let paused = null;
  /** @type {unknown} */
  let failure;
  let [stack, turnEnd, isOver] = [0, 0, false];
  let wake = () => {};

  /** @type {(start: number, length: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => string} */
  const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));
  const news = () => new Promise((resolve) => (wake = () => resolve(null)));
  /** @param {string} name */
  function fetchFile(name) {
    files.set(name, null);
    void read(name)
      .then((bytes) => files.set(name, bytes), (error) => (failure = error))
      .then(() => wake());
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    milliseconds: () => performance.now(),
    random: Math.random,
    pause(untilNews) {
      if (engine.asyncify_get_state() === REWINDING) return engine.asyncify_stop_rewind();
      if (!untilNews && performance.now() < turnEnd) return;
      paused = untilNews && !messages.length ? news() : new Promise((resolve) => defer(() => resolve(null)));
      return engine.asyncify_start_unwind(stack);
    },
    has_files(code) {
      const names = DATA_FILES[String.fromCharCode(code)];
      names.filter((name) => !files.has(name)).forEach(fetchFile);
      return names.every((name) => files.get(name));
    },
    hold_file: (start, length) => (held = files.get(textAt(start, length)) ?? new Uint8Array()).length,
    take: (start, length) => bytesAt(start, length).set(held),
    write: (start, length) => textAt(start, length).replace(/\n$/, "").split("\n").forEach((line) => hear(line)),
    fail(start, length) {
      throw new Error(textAt(start, length));
    },
  };

  function deliver() {
    for (const message of messages.splice(0)) {
      if (message === null) engine.end_input();
      else engine.receive((held = new TextEncoder().encode(message)).length);
    }
  }

  async function run() {
    // What is left of wasm-bindgen imports a few functions, and never calls them.
    const unused = new Proxy({}, { get: () => () => {} });
    const imports = { host, __wbindgen_placeholder__: unused, __wbindgen_externref_xform__: unused };
    const { instance } = await WebAssembly.instantiate(await read("ambidex.wasm"), imports);
    engine = /** @type {typeof engine} */ (instance.exports);
    stack = engine.memory.grow(STACK_PAGES) << 16;
    new Uint32Array(engine.memory.buffer, stack).set([stack + 8, stack + (STACK_PAGES << 16)]);
    if (!messages.length) await news();
    deliver();
    for (engine.run(); paused; engine.run()) {
      engine.asyncify_stop_unwind();
      await paused;
      if (failure) throw failure;
      deliver();
      [paused, turnEnd] = [null, performance.now() + TURN_MILLISECONDS];
      engine.asyncify_start_rewind(stack);
    }
  }

  /** @param {string | null} message */
  function post(message) {
    if (!isOver) messages.push(message);
    wake();
  }
  return { send: (lines) => post(String(lines)), end: () => post(null), finished: run().finally(() => (isOver = true)) };
}
