// With the driver before it, this is `ambidex.js`: a Web Worker that takes and gives lines.

/** The other files lie beside this one, or beside the `ambidex.wasm` that is named after a `#` in its address. */
const folder = new URL(decodeURIComponent(location.hash.slice(1).split(",")[0]), location.href);
// A timer would wait for 4 ms.
const loop = new MessageChannel();

const engine = drive(
  async (name) => {
    const response = await fetch(new URL(name, folder)).catch(() => null);
    if (!response?.ok) throw new Error(`cannot load ${name}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  (resume) => {
    loop.port1.onmessage = resume;
    loop.port2.postMessage(null);
  },
  (line) => postMessage(line),
);

onmessage = ({ data }) => engine.send(data);
engine.finished.then(close, (error) => {
  postMessage(`info string error: ${error.message}`);
  // Unlike a rejection, this reaches the page's `onerror`.
  setTimeout(() => {
    throw error;
  });
});
