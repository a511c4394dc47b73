// The one state, and the steps that change it. `keys` are the address's. `drafts` are counts that
// were typed and cannot be read, which stay marked until they are mended.

const MOST_STEPS_KEPT = 1000;
let state;
let past = [];
let typingIn; // keystrokes in one field are one step

// As with the options, cards and bets that are given twice add up.
function keysInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const textOf = (key) => (["remove", "bets"].includes(key) ? given.getAll(key).join(",") : given.getAll(key).at(-1));
  return Object.fromEntries([...given.keys()].map((key) => [key, textOf(key)]).filter(([, text]) => text.trim()));
}

function addressOf(keys) {
  const escaped = (text) => encodeURIComponent(text.toWellFormed?.() ?? text).replaceAll("%2C", ",");
  const order = [...KEYS.filter((key) => key in keys), ...Object.keys(keys).filter((key) => !KEYS.includes(key))];
  return `#${order.map((key) => `${escaped(key)}=${escaped(keys[key]).replaceAll("%3D", "=")}`).join("&")}`;
}

function show(field) {
  draw(state, field);
  byId("undo").disabled = !past.length;
  // The browser keeps the earlier steps with the page, so Undo works after a reload or Back.
  history.replaceState({ state, past }, "", addressOf(state.keys));
}

// In `changes`, a blank takes the key out. `field` is the one that they were typed in, if any.
function step(changes, drafts = state.drafts, field = undefined) {
  const keys = Object.fromEntries(Object.entries({ ...state.keys, ...changes }).filter(([, text]) => text.trim()));
  if (JSON.stringify({ keys, drafts }) !== JSON.stringify(state)) {
    if (!field || field !== typingIn) past = [...past, state].slice(-MOST_STEPS_KEPT);
    [state, typingIn] = [{ keys, drafts }, field];
  }
  show(field);
}

function undo() {
  if (!past.length) return;
  [state, typingIn] = [past.pop(), undefined];
  show();
}

function take(rank) {
  if (byId(`take-${rank}`).disabled) return;
  step({ remove: [...cardWords(state.keys.remove), rank].join(",") });
}

function refill() {
  const strays = Object.keys(state.keys).filter((key) => !KEYS.includes(key));
  const shoe = "decks" in state.keys || settingOf(state.keys).problems.has("shoe") ? "" : state.keys.shoe ?? "";
  step({ ...Object.fromEntries(strays.map((key) => [key, ""])), remove: "", shoe }, {});
}

// The cards taken are lengthened or shortened to leave that count. Past the full shoe, the shoe grows.
function keysForCount(keys, at, count) {
  const { full, taken, left } = settingOf(keys);
  const more = left.ranks[at] - count;
  if (count > full.ranks[at] || taken.length + more > MOST_TAKEN) {
    const ranks = full.ranks.with(at, full.ranks[at] - more);
    if (total(ranks) > exported.mostCards) refuse(`a shoe holds at most ${grouped(exported.mostCards)} cards`);
    const shoe = RANKS.map((rank, place) => `${rank}=${ranks[place]}`).join(",");
    return { decks: "", shoe, remove: keys.remove ?? "" };
  }
  const cards = [...taken];
  for (let added = 0; added < more; added++) cards.push({ word: RANKS[at] });
  for (let back = 0; back < -more; back++) cards.splice(cards.findLastIndex((card) => card.rank === at), 1);
  return { decks: keys.decks ?? "", shoe: keys.shoe ?? "", remove: cards.map((card) => card.word).join(",") };
}

function typeCount(at) {
  const field = byId(`count-${RANKS[at]}`);
  const { [field.id]: _, ...others } = state.drafts;
  // Each keystroke starts again from before the typing, so "3" on the way to "32" leaves no trace.
  const { keys } = typingIn === field.id ? past.at(-1) : state;
  try {
    step(keysForCount(keys, at, readWhole(field.value, 0, exported.mostCards)), others, field.id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    step({}, { ...others, [field.id]: { text: field.value, problem: error.message } }, field.id);
  }
}

function tickBets() {
  const { game, bets } = settingOf(state.keys);
  const unpriced = bets.slice(game.own.length).filter((bet) => bet.reason).map((bet) => bet.name);
  const ticked = [...byId("choices").querySelectorAll(":checked")].map((box) => box.value);
  step({ bets: [...ticked, ...unpriced].join(",") });
}

function pressKey(event) {
  const key = event.key.toUpperCase();
  const isInField = event.target.matches("select, input:not([type])");
  if ((event.ctrlKey || event.metaKey) && key === "Z" && !event.shiftKey) undo();
  else if (key === "ENTER" && event.target.matches("input:not([type])")) byId("tracker").focus({ preventScroll: true });
  else if (isInField || event.ctrlKey || event.metaKey || event.altKey) return;
  else if (key === "U" || key === "BACKSPACE") undo();
  else if (RANKS.includes(key)) take(key);
  else if (key === "0") take("T"); // so that typing 10 takes one ten
  else return;
  event.preventDefault();
}

// On loading, on coming back, and when the address is edited or a link to this page is followed.
function followAddress() {
  const [keys, kept] = [keysInAddress(), history.state];
  if (kept && addressOf(kept.state.keys) === addressOf(keys)) ({ state, past } = kept);
  else [state, past] = [{ keys, drafts: {} }, state ? [...past, state] : []];
  typingIn = undefined;
  show();
}

buildControls();
let isPointing = false;
byId("game").addEventListener("pointerdown", () => (isPointing = true));
byId("game").addEventListener("keydown", () => (isPointing = false));
byId("game").onchange = ({ target }) => {
  step({ game: target.value, commission: "", "tie-pays": "" }); // it brings its own prices
  // Or the next 7 that is typed would choose 7 Up.
  if (isPointing) byId("tracker").focus({ preventScroll: true });
};
for (const id of TEXT_FIELDS) {
  byId(id).oninput = ({ target }) => step({ [id]: target.value, ...(id === "decks" && { shoe: "" }) }, state.drafts, id);
}
RANKS.forEach((rank, at) => {
  byId(`take-${rank}`).onclick = () => take(rank);
  byId(`count-${rank}`).oninput = () => typeCount(at);
});
byId("choices").onchange = tickBets;
byId("undo").onclick = undo;
byId("refill").onclick = refill;
document.addEventListener("keydown", pressKey);
document.addEventListener("focusout", ({ target }) => {
  // A field that was left blank shows the game's own value again.
  typingIn = undefined;
  if (TEXT_FIELDS.includes(target.id)) drawFields(state, settingWithDrafts(state));
});
addEventListener("hashchange", followAddress);
addEventListener("pageshow", followAddress);
followAddress();
