// The one state, and the steps that lead from one state to the next. No step touches the page.
//
//   keys     the address's keys, from which every figure follows
//   refused  by field, text that was typed and not taken, with its problem
//   past     the keys and refusals before each earlier step, for Undo
//   target   where a tapped card goes: "remove", "felt", "player" or "banker"
//   typing   the field that is being typed in, and the state before the first keystroke
//   notice   what the last step has to say

const MOST_STEPS_KEPT = 500; // more than the cards of eight decks

const firstState = (keys) => ({ keys, refused: {}, past: [], target: hasFelt(keys) ? "felt" : "remove" });
const hasFelt = (keys) => SIDES.some((side) => side in keys);
const entriesWhere = (object, isKept) => Object.fromEntries(Object.entries(object).filter(isKept));
const blanks = (names) => Object.fromEntries(names.map((name) => [name, ""]));
// In `changes`, a blank takes the key out.
const withChanges = (keys, changes) => entriesWhere({ ...keys, ...changes }, ([, text]) => text.trim());
const settled = (state) => ({ ...state, typing: undefined, notice: undefined });

function stepTo(state, keys, refused) {
  const before = { keys: state.keys, refused: state.refused };
  if (JSON.stringify({ keys, refused }) === JSON.stringify(before)) return settled(state);
  const startsCoup = hasFelt(keys) && !hasFelt(state.keys) && state.target === "remove";
  const past = [...state.past, before].slice(-MOST_STEPS_KEPT);
  return { keys, refused, past, target: startsCoup ? "felt" : state.target };
}

// A refused entry stays while its field can be edited. If it is a list, it gains any card that the
// step adds, so that mending it loses none.
function carriedOver(refused, setting, next) {
  const [before, after] = [fieldTexts(setting), fieldTexts(next)];
  const kept = Object.entries(refused).filter(([field]) => isEditable(field, after[field], next.game));
  return Object.fromEntries(kept.map(([field, entry]) => {
    const added = CARD_LISTS.includes(field) ? cardWords(after[field]).slice(cardWords(before[field]).length) : [];
    return [field, { ...entry, text: [entry.text, ...added].join(",") }];
  }));
}

// Refuses a change that brings a problem. One that came with a link need not be mended first.
function changed(state, changes) {
  const setting = settingOf(state.keys);
  const next = settingOf(withChanges(state.keys, changes));
  for (const [key, problem] of next.problems) if (changes[key] || !setting.problems.has(key)) refuse(problem);
  return stepTo(state, next.keys, carriedOver(state.refused, setting, next));
}

// For a button: `step` as it is, or else a notice of why nothing has changed.
const orNotice = (step) => (state, ...more) =>
  unlessRefused(() => step(state, ...more), (problem) => ({ ...settled(state), notice: `Not done: ${problem}.` }));

function changesForText(keys, field, text) {
  if (!text.trim() && !CARD_LISTS.includes(field)) {
    refuse(`it is empty; type ${PRICES.includes(field) ? "a price" : "a number"}`);
  }
  if (field === "decks") return { decks: text, shoe: "" };
  if (!COUNTS.includes(field)) return { [field]: text };
  return keysForCount(settingOf(keys), COUNTS.indexOf(field), readWhole(text, 0, exported.mostCards));
}

// Each keystroke starts again from before the first, so the 1 on the way to 1.5 leaves no trace.
function typed(state, field, text) {
  const start = state.typing?.field === field ? state.typing.start : settled(state);
  const mended = { ...start, refused: entriesWhere(start.refused, ([other]) => other !== field) };
  const next = text === fieldTexts(settingOf(start.keys))[field] ? mended : unlessRefused(
    () => changed(mended, changesForText(start.keys, field, text)),
    (problem) => stepTo(mended, start.keys, { ...start.refused, [field]: { text, problem } }));
  return { ...next, typing: { field, start } };
}

const stoppedTyping = (state) => ({ ...state, typing: undefined });
const withdrawn = (state) => settled({ ...(state.typing?.start ?? state), refused: {} });
const aimed = (state, target) => ({ ...settled(state), target });

function undone(state) {
  return state.past.length ? { ...settled(state), ...state.past.at(-1), past: state.past.slice(0, -1) } : state;
}

// The cards of a finished coup join those taken. An infinite shoe has no need to list them.
function changesForNextCoup(keys) {
  const { felt, full } = settingOf(keys);
  if (!felt || felt.next) refuse("the coup is not over; enter the rest of its cards");
  const words = full?.isInfinite ? [] : felt.dealt.map((card) => card.word);
  return { remove: withCards(keys.remove, words), ...blanks(SIDES) };
}

// Banker's hand is the last to be entered, so the next coup starts from Player's.
const movedOn = orNotice((state) =>
  ({ ...changed(state, changesForNextCoup(state.keys)), target: state.target === "banker" ? "player" : state.target }));

const tapped = orNotice((state, rank) => {
  const { felt, left } = settingOf(state.keys);
  if (!left) refuse("first mend the marked field, or press Refill");
  if (state.target === "remove" && left.isInfinite) refuse("no card taken changes an infinite shoe; deal it to the felt");
  const startsAnew = state.target === "felt" && !felt.next;
  const changes = startsAnew ? changesForNextCoup(state.keys) : {};
  const keys = withChanges(state.keys, changes);
  const key = state.target === "felt" ? settingOf(keys).felt.next : state.target;
  return changed(state, { ...changes, [key]: withCards(keys[key], [rank]) });
});

// Takes these keys out, and with them what was refused in those fields. It is never refused itself.
function reset(state, names) {
  const refused = entriesWhere(state.refused, ([field]) => !names.includes(field));
  return stepTo(state, withChanges(state.keys, blanks(names)), refused);
}

const cleared = (state) => reset(state, SIDES);
const atUsualPrices = (state) => reset(state, PRICES);

// It also drops whatever a link has left that no field can mend.
function refilled(state) {
  const hasBadShoe = "decks" in state.keys || settingOf(state.keys).problems.has("shoe");
  return reset(state, [...CARD_LISTS, ...COUNTS, ...strayKeys(state.keys), ...(hasBadShoe ? ["shoe"] : [])]);
}

function priceNotice(game, key, text, isKept) {
  const yours = `${FIELD_NAMES.get(key)}: your ${text}`;
  return isKept ? `${yours} is kept, in place of this game's ${game.prices[key].own}.`
    : `${yours} is dropped, since ${game.label} cannot take it.`;
}

// Typed prices and bets stay where the new game can take them, and a shoe in play keeps its decks.
const withGame = orNotice((state, name) => {
  const { keys } = state;
  const [setting, game] = [settingOf(keys), readGame(name)];
  if (hasFelt(keys) && `${game.printed}` !== `${setting.game.printed}`) {
    refuse("the two games print different cards on the felt; first press Next coup or Clear felt");
  }
  const bets = betNames(keys.bets);
  const lacking = bets.filter((bet) => unlessRefused(() => !readBets(game, bet), () => true));
  const changes = { game: name, bets: bets.filter((bet) => !lacking.includes(bet)).join(",") };
  if (CARD_LISTS.some((key) => key in keys)) changes.decks = fieldTexts(setting).decks;

  const { problems } = settingOf(withChanges(keys, changes));
  const notices = [
    ...PRICES.filter((key) => key in keys).map((key) => priceNotice(game, key, keys[key], !problems.has(key))),
    ...lacking.map((bet) => `${game.label} has no bet ${quoted(bet)}.`),
  ];
  const dropped = blanks(PRICES.filter((key) => problems.has(key)));
  return { ...changed(state, { ...changes, ...dropped }), notice: notices.join(" ") };
});

// A bet that cannot be priced has no box to tick, and stays as a link asked.
const withBets = orNotice((state, ticked) => {
  const { game, bets } = settingOf(state.keys);
  const unpriced = bets.slice(game.own.length).filter((bet) => bet.reason).map((bet) => bet.name);
  return changed(state, { bets: [...ticked, ...unpriced].join(",") });
});
