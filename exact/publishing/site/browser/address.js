// Keeps the keys in the page's address, and the whole state in the tab's storage.

const RESUME = "#resume"; // where the site's own links lead: to the calculator as it was left
const LISTS = [...CARD_LISTS, "bets"]; // given twice, these add up, and other keys are refused
const STORAGE_KEY = `shoe at ${location.pathname}`;
const RETRY_MILLISECONDS = 1000;

function keysInAddress() {
  const given = new URLSearchParams(location.hash === RESUME ? "" : location.hash.slice(1));
  const textOf = (key) => given.getAll(key).join(LISTS.includes(key) ? "," : " and ");
  const keys = withChanges({}, Object.fromEntries([...given.keys()].map((key) => [key, textOf(key)])));
  return { game: exported.games[0].name, ...keys };
}

function addressOf(keys) {
  const escaped = (text) => encodeURIComponent(text.toWellFormed?.() ?? text).replace(/%2C|%2F|%3B/g, decodeURIComponent);
  const order = [...KEYS.filter((key) => key in keys), ...strayKeys(keys)];
  return `#${order.map((key) => `${escaped(key)}=${escaped(keys[key]).replaceAll("%3D", "=")}`).join("&")}`;
}

// A browser may deny storage, or too many changes of address, by throwing.
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

// The last `state`, the `address` that the page had then, and the `mark` of its shoe.
//
// Each link starts a shoe with a new mark, which goes on every entry of the tab's history that shows
// that shoe. Back may lead to an entry whose address is many cards old, but its mark is the same.
let kept;
let mark;
let retry;

// Safari allows 100 calls of replaceState in 30 seconds, but has no such limit on location.replace.
// Other browsers limit both, so an entry that is still behind is written again a little later.
function keep(state) {
  const address = addressOf(state.keys);
  const hasOldAddress = () => location.hash !== new URL(address, location).hash;
  const isBehind = () => hasOldAddress() || history.state !== mark;
  if (isBehind()) ifAllowed(() => history.replaceState(mark, "", address));
  if (hasOldAddress()) ifAllowed(() => location.replace(address));
  clearTimeout(retry);
  if (isBehind()) retry = setTimeout(keep, RETRY_MILLISECONDS, state);
  kept = { state: settled(state), address: location.hash, mark };
  ifAllowed(() => {
    sessionStorage.removeItem(STORAGE_KEY); // if storage is full, no older shoe may stay in it
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  });
}

// On loading, on coming back, and when a link is followed. Storage is read each time, because a page
// that the browser kept in memory for Back knows nothing of later visits.
function stateOnArrival() {
  kept = ifAllowed(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY))) ?? kept;
  const isSameShoe = kept && (history.state === kept.mark || [RESUME, kept.address].includes(location.hash));
  mark = (isSameShoe ? kept.mark : history.state) ?? Math.random();
  if (isSameShoe) return kept.state;
  return kept ? linkedTo(kept.state, keysInAddress()) : firstState(keysInAddress());
}
