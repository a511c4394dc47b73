// Turns what the reader does into steps. Only `show` sets the state.

const BUTTONS = { undo: undone, "next-coup": movedOn, clear: cleared, refill: refilled, "usual-prices": atUsualPrices };
const KEY_STEPS = { U: undone, BACKSPACE: undone, N: movedOn };
const KEY_TARGETS = { D: "remove", F: "felt", P: "player", B: "banker" };
const TEXT_FIELD = "input:not([type])";

let state;

function show(next) {
  state = next;
  render(state);
  keep(state);
}

const leaveField = () => byId("tracker").focus({ preventScroll: true });

function pressKey(event) {
  const [key = "", { target }] = [event.key?.toUpperCase(), event];
  const rank = key === "0" ? "T" : key; // so that typing 10 gives one ten
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if ((event.ctrlKey || event.metaKey) && key === "Z" && !event.shiftKey) show(undone(state));
  else if (key === "ESCAPE") show(withdrawn(state));
  else if (key === "ENTER" && target.matches(TEXT_FIELD)) {
    if (target.id in state.refused) show(typed(state, target.id, target.value)); // it may fit by now
    leaveField();
  } else if (hasModifier || event.repeat || target.matches(`select, ${TEXT_FIELD}`)) return;
  else if (key in KEY_STEPS) show(KEY_STEPS[key](state));
  else if (key in KEY_TARGETS) show(aimed(state, KEY_TARGETS[key]));
  else if (RANKS.includes(rank)) show(tapped(state, rank));
  else return;
  event.preventDefault();
}

// A browser makes no click of a tap while another finger is down. So each touch that lifts from a
// control clicks it, and any click that the browser then adds is dropped.
function clickOnEachTouch(control) {
  let wasTouched = false;
  control.onpointerup = ({ pointerType, clientX, clientY }) => {
    wasTouched = pointerType === "touch";
    if (wasTouched && document.elementFromPoint(clientX, clientY) === control) control.click();
  };
  // The click from a key, or from the line above, has a `detail` of 0.
  control.addEventListener("click", (event) => wasTouched && event.detail && event.stopImmediatePropagation(), true);
}

buildControls();
for (const [id, step] of Object.entries(BUTTONS)) byId(id).onclick = () => show(step(state));
for (const rank of RANKS) byId(`take-${rank}`).onclick = () => show(tapped(state, rank));
for (const field of document.querySelectorAll(TEXT_FIELD)) {
  field.oninput = () => show(typed(state, field.id, field.value));
  field.onblur = () => state.typing && show(stoppedTyping(state));
}
byId("targets").onchange = ({ target }) => show(aimed(state, target.value));
byId("choices").onchange = () =>
  show(withBets(state, [...byId("choices").querySelectorAll(":checked")].map((box) => box.value)));
byId("tracker").querySelectorAll("button, #targets input").forEach(clickOnEachTouch);

let isPointing = false;
byId("game").onpointerdown = () => (isPointing = true);
byId("game").onkeydown = () => void (isPointing = false);
byId("game").onchange = ({ target }) => {
  show(withGame(state, target.value));
  if (isPointing) leaveField(); // or the next 7 that is typed would choose 7 Up
};

document.addEventListener("keydown", pressKey);
addEventListener("hashchange", () => location.hash !== kept.address && show(stateForAddress()));
addEventListener("pageshow", () => show(stateForAddress()));
show(stateForAddress());
