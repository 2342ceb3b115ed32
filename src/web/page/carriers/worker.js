// Carries the messages to the engine on WebAssembly, in the static site.

/** @type {Connect} */
function connect(hear, fail) {
  let cause = location.protocol === "file:" ? "A browser starts the engine only if this folder comes from a web server." : "";
  if (cause) return () => fail(cause);
  const worker = new Worker("ambidex.js");
  worker.onmessage = ({ data }) => data.startsWith("{") && hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    cause = `The engine has stopped (${event.message?.replace(/^Uncaught (Error: )?/, "") ?? "it cannot be loaded"}). Your games are kept: reload the page.`;
    fail(cause);
  };
  // Browsers have none without HTTPS, and the board then needs the network.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
  return (message) => (cause ? fail(cause) : worker.postMessage(message));
}
