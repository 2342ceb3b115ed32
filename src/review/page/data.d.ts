// The JSON that `data.rs` and `../json.rs` write.

interface Figures {
  moves: number;
  accuracy: number | null;
  average_loss: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

interface PlayerTotals extends Figures {
  name: string;
  games: number;
  opening: Figures;
  middlegame: Figures;
  endgame: Figures;
}

interface Player {
  name: string;
  side: string;
  rating: string | null;
  figures?: Figures;
}

interface Game {
  id: string;
  kind: string;
  rules: string;
  isChess960: boolean;
  fen: string;
  tags: [string, string][];
  occasion: string;
  opening: string;
  result: string;
  players: Player[];
  /** As it came. From then on, its tree is what counts. */
  plies: Step[];
  /** That of each search, once it has been reviewed. */
  limit?: string;
}

interface Overview {
  players: PlayerTotals[];
  skipped: string[];
}
