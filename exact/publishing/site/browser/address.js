// Keeps the keys in the page's address, and the whole state in the tab's storage.

const RESUME = "#resume"; // where the site's own links lead: to the calculator as it was left
const LISTS = [...CARD_LISTS, "bets"]; // given twice, these add up, and other keys are refused
const RETRY_MILLISECONDS = 1000;

function keysInAddress() {
  const given = new URLSearchParams(location.hash === RESUME ? "" : location.hash.slice(1));
  const textOf = (key) => given.getAll(key).join(LISTS.includes(key) ? "," : " and ");
  const keys = withChanges({}, Object.fromEntries([...given.keys()].map((key) => [key, textOf(key)])));
  return { game: exported.games[0].name, ...keys };
}

function addressOf(keys) {
  const escaped = (text) => encodeURIComponent(text.toWellFormed?.() ?? text).replaceAll("%2C", ",");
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

// The last state, and the address that the page had then.
let kept = ifAllowed(() => JSON.parse(sessionStorage.getItem(location.pathname)));
let retry;

// Safari allows 100 calls of replaceState in 30 seconds, but has no such limit on location.replace.
// Other browsers limit both, so an address that is still behind is written again a little later.
function keep(state) {
  const address = addressOf(state.keys);
  const isBehind = () => location.hash !== new URL(address, location).hash;
  if (isBehind()) ifAllowed(() => history.replaceState(null, "", address));
  if (isBehind()) ifAllowed(() => location.replace(address));
  clearTimeout(retry);
  if (isBehind()) retry = setTimeout(keep, RETRY_MILLISECONDS, state);
  kept = { state: settled(state), address: location.hash };
  ifAllowed(() => sessionStorage.setItem(location.pathname, JSON.stringify(kept)));
}

// On loading, on coming back, and when a link is followed. Undo leads back from a new address.
function stateForAddress() {
  if (!kept) return firstState(keysInAddress());
  const isAsLeft = [RESUME, kept.address].includes(location.hash);
  return isAsLeft ? kept.state : stepTo(kept.state, keysInAddress(), {});
}
