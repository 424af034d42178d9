// What the browser keeps. It may refuse, and then the tab's own history still has the open game.

const STORED = "hexwright.";
/** The same, for as long as the page is open. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} name */
function stored(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(STORED + name) ?? "";
  } catch {
    return "";
  }
}

/** With no text, forget it. @param {string} name @param {string} text */
function store(name, text) {
  try {
    unstored.delete(name);
    if (text) localStorage.setItem(STORED + name, text);
    else localStorage.removeItem(STORED + name);
  } catch {
    unstored.set(name, text);
  }
}

/** @param {Kept} game */
function keepGame(game) {
  store(`game.${game.name}`, JSON.stringify({ ...game, time: Date.now() }));
}

/** The games of this page's scenarios, the latest first. Pages on one host or disk share their storage. */
function keptGames() {
  const names = new Set(unstored.keys());
  /** @type {(Kept & { time: number })[]} */
  const games = [];
  try {
    for (const name of Object.keys(localStorage)) names.add(name.slice(STORED.length));
  } catch {}
  for (const name of names) {
    try {
      if (settings.scenarios.some((each) => name.startsWith(`game.${each.version}.`)))
        games.push(JSON.parse(stored(name)));
    } catch {}
  }
  return games.sort((one, other) => other.time - one.time);
}

/**
 * Read or write the Python that was compiled on an earlier visit. Gives nothing if the browser refuses or is slow.
 * @param {(table: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<Uint8Array | undefined>}
 */
function withCompiled(use) {
  return new Promise((done) => {
    setTimeout(done, 1500);
    const opening = indexedDB.open("hexwright");
    opening.onerror = () => done(undefined);
    opening.onupgradeneeded = () => opening.result.createObjectStore("compiled");
    opening.onsuccess = () => {
      const request = use(opening.result.transaction("compiled", "readwrite").objectStore("compiled"));
      request.onsuccess = request.onerror = () => done(request.result);
      opening.result.close();
    };
  }).catch(() => undefined);
}
