// The one state, and the steps that lead from one state to the next. No step touches the page.
//
//   keys     the address's keys, from which every figure follows
//   refused  by field, text that was typed and not taken, with its problem
//   aside    typed prices and ticked bets that this game cannot take, kept for a game that can
//   past     those three before each earlier step, for Undo
//   target   where a tapped card goes: "felt" (to each side in turn), "player", "banker" or "remove"
//
// These last only until the next step:
//
//   typing     the field that is being typed in, and the state before the first keystroke
//   beforeOne  the state before the key 1, in case a 0 follows
//   notice     what the last step has to say
//   notDone    why the last step was refused

const MOST_STEPS_KEPT = 500; // more than the cards of eight decks

const firstState = (keys) => ({ keys, refused: {}, aside: {}, past: [], target: "felt" });
const hasFelt = (keys) => SIDES.some((side) => side in keys);
const hasCardsOut = (keys) => CARD_KEYS.some((key) => key in keys);
const entriesWhere = (object, isKept) => Object.fromEntries(Object.entries(object).filter(isKept));
const blanks = (names) => Object.fromEntries(names.map((name) => [name, ""]));
// In `changes`, a blank takes the key out.
const withChanges = (keys, changes) => entriesWhere({ ...keys, ...changes }, ([, text]) => text.trim());
const settled = ({ keys, refused, aside, past, target }) => ({ keys, refused, aside, past, target });

function stepTo(state, keys, refused, aside = state.aside) {
  const before = { keys: state.keys, refused: state.refused, aside: state.aside };
  if (JSON.stringify({ keys, refused, aside }) === JSON.stringify(before)) return settled(state);
  const startsHand = hasFelt(keys) && !hasFelt(state.keys) && state.target === "remove";
  const past = [...state.past, before].slice(-MOST_STEPS_KEPT);
  return { keys, refused, aside, past, target: startsHand ? "felt" : state.target };
}

function linkedTo(state, keys) {
  const next = stepTo(state, keys, {}, {});
  const isLost = hasCardsOut(state.keys) && addressOf(keys) !== addressOf(state.keys);
  return isLost ? { ...next, notice: "This address opened another shoe. Undo brings back the one that you were following." } : next;
}

// A refused entry stays while its field can be edited. If it is a list, it gains any card that the
// step adds, so that mending it loses none.
function carriedOver(refused, setting, next) {
  const [before, after] = [fieldTexts(setting), fieldTexts(next)];
  const kept = Object.entries(refused).filter(([field]) => field in after && isEditable(field, after[field], next.game));
  return Object.fromEntries(kept.map(([field, entry]) => {
    const added = CARD_LISTS.includes(field) ? cardWords(after[field]).slice(cardWords(before[field]).length) : [];
    return [field, { ...entry, text: [entry.text, ...added].join(" ") }];
  }));
}

// Refuses a change that brings a problem. One that came with a link need not be mended first.
function changed(state, changes) {
  const setting = settingOf(state.keys);
  const next = settingOf(withChanges(state.keys, changes));
  for (const [key, problem] of next.problems) if (changes[key] || !setting.problems.has(key)) refuse(problem);
  return stepTo(state, next.keys, carriedOver(state.refused, setting, next));
}

// For a button: `step` as it is, or else a word on why nothing has changed.
const orNotice = (step) => (state, ...more) =>
  unlessRefused(() => step(state, ...more), (problem) => ({ ...settled(state), notDone: `Not done: ${problem}.` }));

function changesForText(keys, field, text) {
  if (CARD_LISTS.includes(field)) return { [field]: cardWords(text).join(",") };
  if (isPlayedField(field)) {
    return { history: playedEntries(keys.history).with(placeOfPlayed(field), entryForAddress(text)).join(";") };
  }
  if (!text.trim()) refuse(`it is empty; type ${PRICES.includes(field) ? "a price" : "a number"}`);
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

// The hand on the felt joins those played. Text that was refused for it goes along, so that it can still be
// mended there, and the next hand starts clean.
function filed(state) {
  const setting = settingOf(state.keys);
  const { game, felt, played } = setting;
  if (!felt?.dealt.length) refuse("this hand has no cards yet; enter them first");
  const entries = [...played.map(({ entry }) => entry), entryOf(game, state.keys)];
  const next = changed(state, { history: entries.join(";"), ...blanks(SIDES) });
  const refused = entriesWhere(next.refused, ([field]) => !SIDES.includes(field));
  const slip = state.refused.player ?? state.refused.banker;
  if (slip) {
    const texts = Object.fromEntries(SIDES.map((side) => [side, state.refused[side]?.text ?? state.keys[side]]));
    refused[playedField(played.length)] = { ...slip, text: entryForField(entryOf(game, texts)) };
  }
  const notice = felt.next && `Hand ${entries.length} is listed as unfinished. Its cards count as out of the shoe.`;
  return { ...next, refused, notice };
}

// Banker's cards are the last to be entered, so the next hand starts from Player's.
const movedOn = orNotice((state) => ({ ...filed(state), target: state.target === "banker" ? "player" : state.target }));

const tapped = orNotice((state, rank) => {
  const { felt, left } = settingOf(state.keys);
  if (!left) refuse("first mend the marked field, or press Refill");
  if (state.target === "remove" && left.isInfinite) refuse("a discard changes nothing in an infinite shoe; choose Each in turn");
  if (SIDES.includes(state.target) && !felt.next) refuse("this hand is over; press Next hand");
  const start = state.target === "felt" && !felt.next ? filed(state) : state;
  const key = state.target === "felt" ? felt.next ?? settingOf(start.keys).felt.next : state.target;
  const next = changed(start, { [key]: withCards(start.keys[key], [rank]) });
  return stepTo(state, next.keys, next.refused); // one step for Undo, even where it also filed a hand
});

// The key 1 is an ace, and 10 is a ten. If 0 alone were a ten too, "1 0" could mean one card or two.
const typedOne = (state) => ({ ...tapped(state, "A"), beforeOne: settled(state) });
const typedZero = orNotice((state) => tapped(state.beforeOne ?? refuse("0 is not a card; type 10 or T for a ten"), "T"));

// Takes these keys out, and with them what was refused or set aside for them. It is never refused itself.
function reset(state, names, changes = {}) {
  const isKept = ([field]) => !names.includes(isPlayedField(field) ? "history" : field);
  const keys = withChanges(state.keys, { ...blanks(names), ...changes });
  return stepTo(state, keys, entriesWhere(state.refused, isKept), entriesWhere(state.aside, isKept));
}

const cleared = (state) => reset(state, SIDES);
const atUsualPrices = (state) => reset(state, PRICES);

// It also drops whatever a link has left that no field can mend.
function refilled(state, changes = {}) {
  const hasBadShoe = "decks" in state.keys || settingOf(state.keys).problems.has("shoe");
  const next = reset(state, [...CARD_KEYS, ...COUNTS, ...strayKeys(state.keys), ...(hasBadShoe ? ["shoe"] : [])], changes);
  if ("shoe" in next.keys) return { ...next, notice: "Every card is back, but the shoe has your own counts, and not full decks." };
  return hasCardsOut(state.keys) ? { ...next, notice: "Every card is back in the shoe. Undo takes them out again." } : next;
}

function refilledToDecks(state) {
  const { full, game } = settingOf(state.keys);
  return refilled(state, { shoe: "", decks: decksBehind(full, game) });
}

function priceNotice(game, key, text, isKept) {
  const yours = `${fieldName(key)}: your ${text}`;
  return isKept ? `${yours} is kept, in place of this game's ${game.prices[key].own}.`
    : `${yours} does not apply to ${game.label}, and is saved for other games.`;
}

// Typed prices and ticked bets apply wherever the new game can take them, and a shoe in play keeps its decks.
const withGame = orNotice((state, name) => {
  const [setting, game] = [settingOf(state.keys), readGame(name)];
  if (hasFelt(state.keys) && `${game.printed}` !== `${setting.game.printed}`) {
    refuse("the two games print different cards on the table; first press Next hand or Clear hand");
  }
  const wanted = { ...state.aside, ...state.keys };
  const prices = PRICES.filter((key) => key in wanted);
  const bets = [...betNames(state.keys.bets), ...betNames(state.aside.bets)];
  const unfit = prices.filter((key) => isRefused(() => readPrice(game, key, wanted[key])));
  const lacking = bets.filter((bet) => isRefused(() => readBets(game, bet)));

  const changes = { game: name, bets: bets.filter((bet) => !lacking.includes(bet)).join(",") };
  const aside = { bets: lacking.join(",") };
  for (const key of prices) (unfit.includes(key) ? aside : changes)[key] = wanted[key];
  if (hasCardsOut(state.keys)) changes.decks = fieldTexts(setting).decks;
  const notices = [
    ...prices.map((key) => priceNotice(game, key, wanted[key], !unfit.includes(key))),
    ...lacking.map((bet) => `${game.label} has no bet ${quoted(bet)}.`),
  ];
  return { ...changed(state, { ...changes, ...blanks(unfit) }), aside, notice: notices.join(" ") };
});

// A bet that cannot be priced has no box to tick, and stays as a link asked.
const withBets = orNotice((state, ticked) => {
  const { game, bets } = settingOf(state.keys);
  const unpriced = bets.slice(game.own.length).filter((bet) => bet.reason).map((bet) => bet.name);
  return changed(state, { bets: [...ticked, ...unpriced].join(",") });
});
