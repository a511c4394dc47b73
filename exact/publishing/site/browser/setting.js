// From the address's keys to a game, a shoe and bets, or to what is wrong with each key.

const RANKS = [..."A23456789TJQK"];
const KEYS = ["game", "decks", "shoe", "commission", "tie-pays", "remove", "bets"];
const MOST_TAKEN = 5000;

const nameKey = (name) =>
  name.trim().toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[\s_]+/g, "-");
const total = (counts) => counts.reduce((all, each) => all + each, 0);
const byValue = (ranks) => [total(ranks.slice(9)), ...ranks.slice(0, 9)];
const cardWords = (text = "") => text.match(/[^\s,;]+(?: of [^\s,;]+)?/g) ?? [];

const [ANY_RANK, ANY_SUIT] = [exported.ranks, exported.suits].map((it) => Object.keys(it).join("|"));
const CARD = new RegExp(`^(?:(${ANY_RANK})(?:(?: of |[ _-])?(${ANY_SUIT}))?|(${ANY_SUIT})[ _-]?(${ANY_RANK}))$`);

// Its rank is a place in RANKS, or undefined for a card known only to be ten-valued.
function readCard(word) {
  const text = word.normalize("NFKC").replace(/[\ufe0e\ufe0f]/g, "").toLowerCase();
  if (text === "0") return { word };
  const parts = CARD.exec(text) ?? refuse(`${quoted(word)} is no card; write A, 2 to 9, T, J, Q or K`);
  return { word, rank: exported.ranks[parts[1] ?? parts[4]] - 1, suit: exported.suits[parts[2] ?? parts[3]] };
}

function readGame(name) {
  if (name === undefined) return exported.games[0];
  const key = nameKey(name);
  return exported.games.find((it) => it.keys[0] === key) ?? exported.games.find((it) => it.keys.includes(key))
    ?? refuse(`${quoted(name)} is not on this page; choose one from the list`);
}

function readDecks(text) {
  if (["inf", "infinite", "infinity", "∞"].includes(text.trim().toLowerCase())) {
    return { ranks: RANKS.map(() => 1), isInfinite: true };
  }
  const decks = readWhole(text, 1, exported.mostDecks, ", or inf");
  return { ranks: RANKS.map(() => 4 * decks), decks };
}

function readCounts(text) {
  const counts = RANKS.map(() => undefined);
  for (const pair of cardWords(text)) {
    const [name, count = ""] = pair.split(/[=:]/);
    const at = exported.ranks[name.toLowerCase()] - 1;
    if (!(at >= 0) || counts[at] !== undefined) refuse("count each rank once, like A=32,2=31; or press Refill");
    counts[at] = readWhole(count, 0, exported.mostCards);
  }
  const ranks = counts.map((count) => count ?? 0);
  if (total(ranks) > exported.mostCards) refuse(`a shoe holds at most ${grouped(exported.mostCards)} cards`);
  return { ranks };
}

function without(full, cards) {
  if (cards.length > MOST_TAKEN) refuse(`at most ${grouped(MOST_TAKEN)} cards can be listed; edit the counts`);
  const [ranks, faces] = [[...full.ranks], {}];
  let tens = 0;
  for (const { word, rank, suit } of full.isInfinite ? [] : cards) {
    const face = `${rank} ${suit}`;
    faces[face] = (faces[face] ?? 0) + 1;
    rank === undefined ? tens++ : ranks[rank]--;
    if (ranks[rank] < 0 || tens > total(ranks.slice(9)) || (suit !== undefined && faces[face] > full.decks)) {
      refuse(`the shoe has no ${quoted(word)} left to take; take out fewer, or give more decks`);
    }
  }
  const values = byValue(ranks);
  values[0] -= tens;
  return { ranks, values, givesRanks: !tens };
}

function readBets(game, text = "") {
  const every = [...game.own, ...game.side];
  const named = text.split(",").filter((name) => name.trim()).flatMap((name) =>
    nameKey(name) === "all" ? every
      : every.find((place) => exported.bets[place].keys.includes(nameKey(name)))
        ?? refuse(`${quoted(name)} is no bet; tick or untick one to mend the list`));
  return [...new Set([...game.own, ...named])].map((place) => exported.bets[place]);
}

function readPrice(game, option, text) {
  if (text === undefined) return undefined;
  if (game.prices[option].reason) refuse(`${game.prices[option].reason}; clear this field`);
  if (option === "commission") return readCommission(text);
  const tie = game.own.map((place) => exported.bets[place]).find((bet) => bet.price?.option === option);
  return readPay(text, exportedFraction(tie.price.least));
}

// A part that cannot be read is undefined, and `problems` says why, by the key to mend.
function settingOf(keys) {
  const problems = new Map();
  function read(key, reader) {
    try {
      return reader(keys[key]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.set(key, error.message);
    }
  }
  for (const key of Object.keys(keys).filter((key) => !KEYS.includes(key))) {
    problems.set(key, `the address has no such key; use ${KEYS.join(", ")}, or press Refill`);
  }
  const game = read("game", readGame) ?? exported.games[0];
  if ("shoe" in keys && "decks" in keys) problems.set("decks", "the address gives a shoe too; press Refill");
  const full = "shoe" in keys ? read("shoe", readCounts) : read("decks", (text) => readDecks(text ?? game.decks));
  const taken = read("remove", (text) => cardWords(text).map(readCard));
  const left = full && taken && read("remove", () => without(full, taken));
  const prices = Object.fromEntries(
    Object.keys(game.prices).map((option) => [option, read(option, (text) => readPrice(game, option, text))]));
  const bets = read("bets", (text) => readBets(game, text)) ?? readBets(game);
  const depths = Object.keys(game.outcomes).map(Number);
  if (left && total(left.values) < depths[0]) {
    problems.set("shoe", `the opening deal needs ${depths[0]} cards; put some back with Undo or Refill`);
  }
  const depth = left && Math.min(total(left.values), depths.at(-1));
  return { game, full, taken, left, prices, bets, depth, problems };
}
