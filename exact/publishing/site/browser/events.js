// Turns what the reader does into steps. Only `show` sets the state.

const BUTTONS = {
  undo: undone, "next-hand": movedOn, clear: cleared, refill: refilled, "full-decks": refilledToDecks,
  "usual-prices": atUsualPrices, withdraw: withdrawn,
};
const KEY_STEPS = { U: undone, BACKSPACE: undone, N: movedOn, 1: typedOne, 0: typedZero };
const KEY_TARGETS = { E: "felt", F: "felt", P: "player", B: "banker", D: "remove" };
const TEXT_FIELD = "input:not([type]), textarea";

let state;

function show(next) {
  state = next;
  render(state);
  keep(state);
}

// These keys also work while the list of games has the focus, where a 7 would otherwise choose 7 Up.
function pressKey(event) {
  const [key = "", { target }] = [event.key?.toUpperCase(), event];
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if ((event.ctrlKey || event.metaKey) && key === "Z" && !event.shiftKey) show(undone(state));
  else if (key === "ESCAPE") show(withdrawn(state));
  else if (key === "ENTER" && target.matches(TEXT_FIELD)) {
    if (target.id in state.refused) show(typed(state, target.id, target.value)); // it may fit by now
    byId("tracker").focus({ preventScroll: true });
  } else if (hasModifier || target.matches(TEXT_FIELD)) return;
  else {
    const step = stepForKey(key);
    if (!step) return;
    if (!event.repeat) show(step(state));
  }
  event.preventDefault();
}

function stepForKey(key) {
  if (key in KEY_TARGETS) return (state) => aimed(state, KEY_TARGETS[key]);
  return RANKS.includes(key) ? (state) => tapped(state, key) : KEY_STEPS[key];
}

buildControls();
for (const [id, step] of Object.entries(BUTTONS)) byId(id).onclick = () => show(step(state));
for (const rank of RANKS) byId(`take-${rank}`).onclick = () => show(tapped(state, rank));
byId("game").onchange = ({ target }) => show(withGame(state, target.value));
byId("targets").onchange = ({ target }) => show(aimed(state, target.value));
byId("choices").onchange = () =>
  show(withBets(state, [...byId("choices").querySelectorAll(":checked")].map((box) => box.value)));
clickOnEachTouch("#tracker button, #targets input");

document.addEventListener("input", ({ target }) => target.matches(TEXT_FIELD) && show(typed(state, target.id, target.value)));
document.addEventListener("focusout", () => state.typing && show(stoppedTyping(state)));
document.addEventListener("keydown", pressKey);
addEventListener("hashchange", () => location.hash !== kept.address && show(stateOnArrival()));
addEventListener("pageshow", ({ persisted }) => persisted && show(stateOnArrival()));
show(stateOnArrival());
