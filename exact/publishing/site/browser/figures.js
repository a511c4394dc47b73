// Works out the figures for a setting, and draws them.

const byId = (id) => document.getElementById(id);
const NO_FIGURE = "–";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Text that has not changed is left alone, which saves the browser from laying it out again.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Why a shoe that was read well still has no odds, if it has none.
function shortageOf({ left, felt }) {
  const missing = OPENING_ORDER.filter(([side, place]) => !felt.hands[side][place]).length;
  const isShort = !left.isInfinite && total(left.values) < missing;
  return isShort ? `The shoe has too few cards left: the deal needs ${missing}. Press Undo or Refill.` : undefined;
}

function priceText(option, price) {
  return option === "commission" ? rateText(price) : `${exactText(price)} to 1`;
}

function paysText(bet, prices) {
  const option = bet.price?.option;
  const typedPrice = prices[option] && priceText(option, prices[option]);
  const pays = (option === "tie-pays" && typedPrice) || bet.pays;
  const commission = (option === "commission" && typedPrice) || bet.commission;
  return commission && commission !== "0%" ? `${pays} less ${commission}` : pays;
}

// The bet with its value, or with the reason why it has none.
function valued(bet, { prices, left, felt }, dealing) {
  const hasRanks = left.givesRanks && felt.dealt.every((card) => card.rank !== undefined);
  if (bet.reason) return { bet, reason: bet.reason };
  if (bet.needsRanks && !hasRanks) return { bet, reason: "needs to know which tens are out; write each as 10, J, Q or K, and not as 0" };
  const value = dealing.value(bet, prices[bet.price?.option]);
  return value ? { bet, value, favours: value.edge[0] < 0n } : { bet, reason: "is never offered with these cards" };
}

function figureCells(number) {
  // On a narrow screen, a fraction breaks at its stroke.
  const parts = fractionText(number).split(/(?=\/)/).flatMap((part) => [part, element("wbr", {})]);
  return [element("td", { className: "figure" }, percentText(number)), element("td", { className: "exactly" }, ...parts)];
}

function betRow({ bet, value, reason, favours }, prices) {
  const name = element("td", {}, bet.label, element("small", {}, paysText(bet, prices)));
  if (!value) return element("tr", {}, name, element("td", { colSpan: 3, className: "note" }, `It ${reason}.`));
  if (favours) name.append(element("strong", {}, "favours the bettor"));
  const hitRate = element("td", { className: "figure" }, percentText(value.hitRate));
  return element("tr", { className: favours ? "favours" : "" }, name, ...figureCells(value.edge), hitRate);
}

function betNotes({ bet, value }) {
  if (!value) return [];
  const notes = bet.notes.map((note) => `For ${bet.label}: ${note}.`);
  const isAlwaysOffered = !isBelow(value.offerRate, [1n, 1n]);
  return isAlwaysOffered ? notes : [...notes, `${bet.label} is offered on ${percentText(value.offerRate)} of hands.`];
}

function drawResults({ prices, felt }, chances, bets) {
  const canRunOut = chances.unfinished[0] > 0n;
  const outcomes = Object.entries(chances).filter(([name]) => name !== "unfinished" || canRunOut);
  const notes = [...bets.flatMap(betNotes), ...(canRunOut ? [exported.unfinished] : [])];
  byId("odds-for").textContent = felt.dealt.length ? "For this hand, given its cards so far." : "For the next hand.";
  byId("values").replaceChildren(...bets.map((bet) => betRow(bet, prices)));
  byId("outcomes").replaceChildren(...outcomes.map(([name, chance]) =>
    element("tr", {}, element("td", {}, titled(name)), ...figureCells(chance))));
  byId("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
}

// Every bet keeps its tile, figure or none, so that nothing below them moves.
function drawGlance(chances, bets) {
  byId("glance").replaceChildren(...bets.map(({ bet, value, favours }) =>
    element("li", { className: favours ? "favours" : "" },
      element("small", {}, `${bet.label} `), value ? percentText(value.edge) : NO_FIGURE)));
  for (const name of [...SIDES, "tie"]) {
    byId(`${name}-chance`).textContent = chances ? percentText(chances[name]) : NO_FIGURE;
  }
}

// Once a hand is over, the odds that matter are those of the next one.
const lookingAhead = (setting) => (setting.felt && !setting.felt.next ? { ...setting, felt: emptyFelt(setting.game) } : setting);

function drawFigures(setting) {
  byId("glance-for").textContent = `House edge, ${setting.felt?.dealt.length ? "this" : "next"} hand`;
  const hasOdds = !setting.problems.size && !setting.felt.hasGap && !shortageOf(setting);
  byId("results").hidden = !hasOdds;
  if (!hasOdds) return drawGlance(null, setting.bets.map((bet) => ({ bet })));
  const dealing = new Dealing(setting.left, setting.felt);
  const [chances, bets] = [dealing.chances(setting.game), setting.bets.map((bet) => valued(bet, setting, dealing))];
  drawGlance(chances, bets);
  drawResults(setting, chances, bets);
}
