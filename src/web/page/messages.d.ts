// All that the page asks of the rules and the engine, as `../message.rs` reads it.
//
// A request is `{ id, ask, ...fields }`. Any number of `{ id, progress }` may come back, and then one `{ id, answer }` or
// `{ id, error }`. Each `search`, `review` or `stop` ends the one before.

/** Returns what sends a message. `fail` is told why none will be answered any more. */
type Connect = (hear: (message: string) => void, fail: (cause: string) => void) => (message: string) => void;

interface Setting {
  kind: string;
  rules: string;
  isChess960?: boolean;
  fen?: string;
  moves?: string[];
}

interface Position {
  /** The move that was to be played. */
  step: Step | null;
  fen: string;
  mover: number;
  /** Also in a draw that could be claimed. */
  moves: { squares: string; from: string[]; to: string | null }[];
  check: string | null;
  canWin: boolean[];
  outcome: { result: string; reason: string } | null;
}

interface Findings {
  move: string;
  depth: number;
  nodes: number;
  lines: { value: string; chances: number; steps: Step[] }[];
  /** Whether the side that is not to move would. */
  acceptsDraw: boolean;
}

interface Reading {
  games: Game[];
  /** Where each stands in the file, from 1. */
  numbers: number[];
  problems: string[];
  checksum: number;
}

interface Messages {
  start: { fields: { game: Setting; shuffle?: number; block?: string }; answer: Game; progress: never };
  position: { fields: { game: Setting; play?: string }; answer: Position; progress: never };
  /** Without a text or bytes, the file of the command line, if there is one. */
  read: { fields: { text?: string; bytes?: string; rules: string }; answer: Reading | null; progress: never };
  write: { fields: { game: Game }; answer: string; progress: never };
  search: {
    fields: { game: Setting; level?: number; lines?: number; millis?: number; clock?: number[]; isThreat?: boolean };
    answer: Findings;
    progress: Findings;
  };
  review: {
    fields: { games: Game[]; nodes?: number };
    answer: PlayerTotals[];
    progress: { index: number; share: number; game?: Game };
  };
  stop: { fields: object; answer: null; progress: never };
}

/** What the page adds to a game that is played on it. */
interface Game {
  sitting?: {
    /** The side that the engine plays. */
    engine: number | null;
    level: number;
    /** In milliseconds: each side's time at the start, and the increment. */
    control: number[] | null;
    /** What each side has left, as last saved. */
    times: number[];
    reason?: string;
  };
}

interface Step {
  /** What each side had left after it. */
  times?: number[];
}

/** One way to use the board. */
interface Mode {
  tab: string;
  enter?(): void;
  leave?(): void;
  /** The position on the board is known. */
  update?(): void;
  decorate?(): Decoration;
  canMove?(): boolean;
  move?(step: Step): void;
  /** Takes all clicks on the board. */
  click?(square: string): void;
  /** The parts of the viewer that it does without. */
  hides?: string[];
}
