/** A position, with the move that led to it unless it is the start. `step.rs` writes the first four fields. */
interface Step {
  board: string;
  number?: string;
  move?: string;
  squares?: string;
  sign?: string;
  comment?: string;
  /** The mover's, after the move. */
  clock?: string;
  /** As the PGN has them. */
  notes?: string[];
  /** Other ways to play this move. */
  variations?: Step[][];
  /** For the side that moves first. */
  value?: string;
  chances?: number;
  mark?: "inaccuracy" | "mistake" | "blunder";
  reason?: string;
  /** Whether it should have been played instead of the game's move. */
  isBetter?: boolean;
}

/** A step in the tree of a game. The first of its children goes on with its line. */
interface Place {
  step: Step;
  parent: Place | null;
  children: Place[];
}

/** What is drawn on a position. Squares go by their names. */
interface Decoration {
  /** For each kind of tile, its squares. */
  tiles?: Record<string, (string | null | undefined)[]>;
  arrows?: { squares: string; kind: string; board?: string }[];
  targets?: string[];
}
