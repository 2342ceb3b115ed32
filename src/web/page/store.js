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
  // Other tabs hear only of a text that differs.
  keep(GAME_KEY + game.id, JSON.stringify({ version: STORE_VERSION, time: Date.now(), game: wholeOf(game) }));
}

/**
 * @param {string | null} key
 * @returns {Game | undefined}
 */
function storedGame(key) {
  if (!key?.startsWith(GAME_KEY)) return undefined;
  try {
    const { version, game } = JSON.parse(localStorage[key]);
    return version === STORE_VERSION && game.plies.length ? game : undefined;
  } catch {
    return undefined;
  }
}

const storedGames = () => Object.keys(localStorage).sort().flatMap((key) => storedGame(key) ?? []);

/**
 * Puts a game on the list, in place of any with its id.
 * @param {Game} game
 */
function enlist(game) {
  const index = view.games.findIndex(({ id }) => id === game.id);
  view.games.splice(index < 0 ? view.games.length : index, 1, game);
}
