// Cards and shoes, read as the command's options read them.

const RANKS = [..."A23456789TJQK"];
const TEN = RANKS.indexOf("T");
const MOST_TAKEN = 5000; // more would make too long an address

const [ANY_RANK, ANY_SUIT] = [exported.ranks, exported.suits].map((it) => Object.keys(it).join("|"));
const CARD = new RegExp(`^(?:(${ANY_RANK})(?:(?: of |[ _-])?(${ANY_SUIT}))?|(${ANY_SUIT})[ _-]?(${ANY_RANK}))$`);

const rankName = (rank) => (rank === "T" ? "10" : rank);
const cardWords = (text = "") => text.match(/[^\s,;]+(?: of [^\s,;]+)?/g) ?? [];
const spaced = (text) => cardWords(text).map(rankName).join(" ");
const withCards = (text, words) => [...cardWords(text), ...words].join(",");

// Its rank is a place in RANKS, or undefined for a card known only to be ten-valued.
function readCard(word) {
  const text = word.normalize("NFKC").replace(/[\ufe0e\ufe0f]/g, "").toLowerCase();
  if (text === "0") return { word };
  const parts = CARD.exec(text) ?? refuse(`${quoted(word)} is not a card; write cards like A, 5, 10, K`);
  return { word, rank: exported.ranks[parts[1] ?? parts[4]] - 1, suit: exported.suits[parts[2] ?? parts[3]] };
}

const readCards = (text) => cardWords(text).map(readCard);

function readDecks(text) {
  if (["inf", "infinite", "infinity", "∞"].includes(text.trim().toLowerCase())) {
    return { ranks: RANKS.map(() => 1), isInfinite: true };
  }
  const decks = readWhole(text, 1, exported.mostDecks, ", or inf");
  return { ranks: RANKS.map(() => 4 * decks), decks };
}

function checkSize(ranks) {
  if (total(ranks) > exported.mostCards) refuse(`a shoe holds at most ${grouped(exported.mostCards)} cards`);
}

function readCounts(text) {
  const counts = RANKS.map(() => undefined);
  for (const pair of cardWords(text)) {
    const [name, count = ""] = pair.split(/[=:]/);
    const at = exported.ranks[name.toLowerCase()] - 1;
    if (!(at >= 0) || counts[at] !== undefined) refuse("count each rank once, like A=32,2=31; or type the decks");
    counts[at] = readWhole(count, 0, exported.mostCards);
  }
  const ranks = counts.map((count) => count ?? 0);
  checkSize(ranks);
  return { ranks };
}

// The counts that are left, by rank and by value. In `values` the tens come last.
function without(full, cards) {
  const [ranks, faces] = [[...full.ranks], {}];
  let unnamedTens = 0;
  for (const { word, rank, suit } of full.isInfinite ? [] : cards) {
    const face = `${rank} ${suit}`;
    faces[face] = (faces[face] ?? 0) + 1;
    if (rank === undefined) unnamedTens++;
    else ranks[rank]--;
    const lacksFace = suit !== undefined && faces[face] > full.decks;
    if (ranks[rank] < 0 || unnamedTens > total(ranks.slice(TEN)) || lacksFace) {
      refuse(`the shoe has no ${quoted(rankName(word))} left; check the cards entered and the number of decks`);
    }
  }
  const values = [...ranks.slice(0, TEN), total(ranks.slice(TEN)) - unnamedTens];
  return { ranks, values, givesRanks: !unnamedTens, isInfinite: full.isInfinite };
}

// The address's keys for a full shoe of these counts.
function keysForShoe(ranks) {
  checkSize(ranks);
  const isDecks = ranks[0] > 0 && ranks[0] % 4 === 0 && ranks.every((count) => count === ranks[0]);
  if (isDecks) return { decks: `${ranks[0] / 4}`, shoe: "" };
  return { decks: "", shoe: RANKS.map((rank, at) => `${rank}=${ranks[at]}`).join(",") };
}

// The decks that a shoe of the reader's own counts was made from, if most ranks still say so.
function decksBehind({ ranks }, game) {
  const middle = [...ranks].sort((one, other) => one - other)[(ranks.length - 1) / 2];
  return middle > 0 && middle % 4 === 0 ? `${middle / 4}` : game.decks;
}

// The keys that leave `count` cards of one rank. As far as it can be, that is done by adding
// discards or putting them back. The full shoe is raised only while the count needs it, so a slip that
// is corrected leaves no trace.
function keysForCount({ full, taken, dealt }, rank, count) {
  const ofRank = (cards) => cards.filter((card) => card.rank === rank).length;
  const usual = Math.min(...full.ranks);
  const more = usual - count - ofRank(dealt) - ofRank(taken);
  const needsDealtCards = ofRank(taken) + more < 0;
  if (needsDealtCards && count <= usual) {
    refuse(`the hands dealt leave at most ${grouped(usual - ofRank(dealt))}; mend the hand that is wrong`);
  }
  if (needsDealtCards || taken.length + more > MOST_TAKEN) {
    return keysForShoe(full.ranks.with(rank, count + ofRank(dealt) + ofRank(taken)));
  }
  const cards = [...taken];
  for (let out = 0; out < more; out++) cards.push({ word: RANKS[rank] });
  for (let back = 0; back < -more; back++) cards.splice(cards.findLastIndex((card) => card.rank === rank), 1);
  const remove = cards.map((card) => card.word).join(",");
  return full.ranks[rank] === usual ? { remove } : { remove, ...keysForShoe(full.ranks.with(rank, usual)) };
}
