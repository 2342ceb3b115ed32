// The JSON that `mod.rs` writes into the page.

/** A step of the game itself. */
interface Ply extends Step {
  value: string;
  chances: number;
  comment?: string;
}

interface Player {
  name: string;
  side: string;
  accuracy: number | null;
  marks: number[];
}

interface Game {
  number: number;
  kind: string;
  occasion: string;
  result: string;
  players: Player[];
  plies: Ply[];
}
