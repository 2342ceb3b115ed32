/** An engine that speaks UCI, or UAI once it has been sent `uai`. */
export interface Engine {
  /** Takes one or more lines of the protocol. */
  send(lines: string): void;
  /** Ends the input. A search with a limit still finishes. */
  end(): void;
  /** Settles after `quit` or the end of the input, and is rejected if the engine cannot be loaded. */
  readonly finished: Promise<void>;
}

/** In Node. It runs on this thread, and gives way to other events every few milliseconds. `hear` gets each line that it prints. */
export function start(hear: (line: string) => void): Engine;

/** In a browser: `new Worker("ambidex.js") as AmbidexWorker`. */
export interface AmbidexWorker {
  postMessage(lines: string): void;
  onmessage: ((event: { data: string }) => void) | null;
  addEventListener(type: "message", listener: (event: { data: string }) => void): void;
  terminate(): void;
}
