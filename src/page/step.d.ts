// The JSON that `step.rs` writes.

/** A position, with the move that led to it unless it is the start. */
interface Step {
  board: string;
  number?: string;
  move?: string;
  squares?: string;
  sign?: string;
  mark?: "inaccuracy" | "mistake" | "blunder";
  better?: Step[];
}
