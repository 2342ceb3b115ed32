// Keeps the games in the browser, each under a key of its own, so that two tabs do not overwrite each other's.

const GAME_KEY = "ambidex.game.";
const ADDRESS_KEY = "ambidex.address";
const STORE_VERSION = 1;

const freshId = () => `g${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

/** @type {(key: string, text: string) => void} */
function keep(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    warn("The browser has no room to keep this game. Save it as PGN, or delete others.");
  }
}

/** @param {Game} game */
function save(game) {
  keep(GAME_KEY + game.id, JSON.stringify({ version: STORE_VERSION, game: wholeOf(game) }));
}

/** @returns {Game[]} */
function storedGames() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME_KEY));
  return keys.sort().flatMap((key) => {
    try {
      const { version, game } = JSON.parse(localStorage[key]);
      return version === STORE_VERSION && game.plies.length ? [game] : [];
    } catch {
      return [];
    }
  });
}

/**
 * Puts a game on the list, in place of any with its id.
 * @param {Game} game
 */
function adopt(game) {
  const index = view.games.findIndex(({ id }) => id === game.id);
  view.games.splice(index < 0 ? view.games.length : index, 1, game);
  save(game);
}
