// The JSON that `mod.rs` writes into the page.

/** A figure and the half-width of its interval, as far as they are known. */
type Estimate = [number | null, number | null];

interface Match {
  kind: string;
  names: string[];
  played: number;
  scheduled: number;
  headline: string;
  remarks: string[];
  table: string[][];
  sprt: { bounds: number[]; result: string } | null;
  points: { games: number; elo: Estimate[]; llr: number | null }[];
}

interface Game {
  number: number;
  players: number[];
  result: string;
  reason: string;
  isFault: boolean;
  plies: Step[];
}
