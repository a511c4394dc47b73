// From the address's keys to a game, a shoe, a felt and bets, or to what is wrong with each key.

const KEYS = ["game", "decks", "shoe", "commission", "tie-pays", "remove", "history", "player", "banker", "bets"];
const PRICES = ["commission", "tie-pays"];
const CARD_LISTS = ["remove", ...SIDES];
const CARD_KEYS = [...CARD_LISTS, "history"]; // all that take cards out of the shoe
const COUNTS = RANKS.map((rank) => `count-${rank}`); // fields, but no keys
const FIELD_NAMES = new Map([
  ["game", "Game"], ["decks", "Decks"], ["shoe", "Shoe"], ["commission", "Commission"], ["tie-pays", "Tie pays"],
  ["remove", "Discards"], ["history", "Hands played"], ["player", "Player's cards"], ["banker", "Banker's cards"],
  ["bets", "Side bets"],
  ...RANKS.map((rank) => [`count-${rank}`, `Count of ${rankName(rank)}`]),
]);

const fieldName = (key) => (isPlayedField(key) ? `Hand ${placeOfPlayed(key) + 1}` : FIELD_NAMES.get(key) ?? quoted(key));
const nameKey = (name) =>
  name.trim().toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[\s_]+/g, "-");
const strayKeys = (keys) => Object.keys(keys).filter((key) => !KEYS.includes(key));

function readGame(name) {
  const key = nameKey(name);
  return exported.games.find((it) => it.keys[0] === key) ?? exported.games.find((it) => it.keys.includes(key))
    ?? refuse(`${quoted(name)} is not on this page; choose one from the list`);
}

function withinLimit(cards) {
  if (cards.length > MOST_TAKEN) refuse(`at most ${grouped(MOST_TAKEN)} cards can be listed; press Refill, and edit the counts`);
  return cards;
}

const betNames = (text = "") => text.split(",").filter((name) => name.trim());

function readBets(game, text) {
  const every = [...game.own, ...game.side];
  const named = betNames(text).flatMap((name) =>
    nameKey(name) === "all" ? every
      : every.find((place) => exported.bets[place].keys.includes(nameKey(name)))
        ?? refuse(`${quoted(name)} is not a bet of this game; tick or untick any under All side bets`));
  return [...new Set([...game.own, ...named])].map((place) => exported.bets[place]);
}

function readPrice(game, option, text) {
  if (text === undefined) return undefined;
  if (game.prices[option].reason) refuse(`${game.prices[option].reason}; press Usual prices`);
  if (option === "commission") return readCommission(text);
  const tie = game.own.map((place) => exported.bets[place]).find((bet) => bet.price?.option === option);
  return readPay(text, exportedFraction(tie.price.least));
}

// A part that cannot be read is undefined, and `problems` says why, by the key to mend.
function settingOf(keys) {
  const problems = new Map();
  const read = (key, reader) => unlessRefused(() => reader(keys[key]), (problem) => void problems.set(key, problem));
  for (const key of strayKeys(keys)) {
    problems.set(key, `the address has no such key; use ${KEYS.join(", ")}, or press Refill`);
  }
  const game = read("game", readGame) ?? exported.games[0];
  const prices = Object.fromEntries(PRICES.map((key) => [key, read(key, (text) => readPrice(game, key, text))]));
  const bets = read("bets", (text) => readBets(game, text)) ?? readBets(game);

  if ("shoe" in keys && "decks" in keys) problems.set("decks", "the address gives a shoe too; press Refill");
  const full = "shoe" in keys ? read("shoe", readCounts) : read("decks", (text) => readDecks(text ?? game.decks));
  const taken = read("remove", (text) => withinLimit(readCards(text)));
  const played = playedEntries(keys.history).map((entry, at) => {
    const hands = read(playedField(at), () => readPlayed(entry));
    return { entry, hands, result: hands && resultOfPlayed(game, hands) };
  });
  const playedCards = played.some(({ hands }) => !hands) ? undefined
    : read("history", () => withinLimit(played.flatMap(({ hands }) => dealtCards(hands))));
  const [player, banker] = SIDES.map((side) => read(side, (text) => readHand(game, side, text)));
  const felt = player && banker && read(banker[2] ? "banker" : "player", () => feltOf(game, { player, banker }));

  // The cards leave the shoe a field at a time, so that one too many is blamed on the right field.
  let [left, gone] = [full && taken && playedCards && felt, []];
  for (const [key, cards] of Object.entries({ history: playedCards, remove: taken, player, banker })) {
    if (!left) break;
    gone = [...gone, ...fromTheShoe(cards)];
    left = read(key, () => without(full, gone));
  }
  const dealt = left && [...playedCards, ...felt.dealt];
  return { keys, game, prices, bets, full, taken, played, dealt, felt, left, problems };
}

function isEditable(field, text, game) {
  return COUNTS.includes(field) ? /^[0-9]/.test(text) : !game.prices[field]?.reason;
}

// What each text field shows in this setting. A count that cannot be edited is "∞" or "?".
function fieldTexts({ keys, game, full, played, left }) {
  const texts = { decks: keys.decks ?? ("shoe" in keys ? "" : game.decks) };
  for (const key of PRICES) texts[key] = keys[key] ?? game.prices[key].own ?? "";
  for (const key of CARD_LISTS) texts[key] = spaced(keys[key]);
  played.forEach(({ entry }, at) => (texts[playedField(at)] = entryForField(entry)));
  RANKS.forEach((rank, at) => {
    const isKnown = left && (left.givesRanks || at < TEN);
    texts[`count-${rank}`] = full?.isInfinite ? "∞" : `${isKnown ? left.ranks[at] : "?"}`;
  });
  return texts;
}
