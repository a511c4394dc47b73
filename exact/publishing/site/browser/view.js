// Draws the whole page from the state, and from nothing else.

const DISCARDS_SHOWN = 8; // above the keypad, where there is room for about a line

function buildControls() {
  byId("game").append(...exported.games.map((game) => new Option(game.label, game.name)));
  byId("keypad").prepend(...RANKS.map((rank) => element("button", { id: `take-${rank}` }, rankName(rank))));
  byId("counts").append(...RANKS.map((rank) => element("label", {}, rankName(rank), element("input", {
    id: `count-${rank}`, inputMode: "numeric", autocomplete: "off", ariaLabel: fieldName(`count-${rank}`),
  }))));
}

function drawFields({ keys, refused, typing }, setting) {
  const { game, prices, problems } = setting;
  for (const [id, text] of Object.entries(fieldTexts(setting))) {
    if (id !== typing?.field) byId(id).value = refused[id]?.text ?? text;
    byId(id).ariaInvalid = id in refused || problems.has(id);
    byId(id).disabled = !isEditable(id, text, game);
  }
  byId("discards").dataset.copy = byId("remove").value;
  byId("game").value = problems.has("game") ? "" : game.name;
  byId("decks").placeholder = "shoe" in keys ? "own" : "";
  for (const option of PRICES) {
    const { own, reason = "" } = game.prices[option];
    const price = problems.has(option) ? undefined : prices[option] ?? readPrice(game, option, own);
    byId(option).title = reason;
    byId(`${option}-read`).value = price ? `= ${priceText(option, price)}` : reason && "fixed";
  }
}

function drawButtons({ keys, refused, aside, past, target }, setting) {
  const { game, full, felt, left } = setting;
  byId("undo").disabled = !past.length;
  byId("next-hand").disabled = !felt?.dealt.length;
  const hasEntry = (key) => key in keys || key in refused || key in aside;
  byId("clear").disabled = !SIDES.some(hasEntry);
  byId("usual-prices").disabled = !PRICES.some(hasEntry);
  byId(`to-${target}`).checked = true;
  byId("withdraw").hidden = !Object.keys(refused).length;

  const hasOwnCounts = Boolean(full) && "shoe" in keys;
  byId("refill").textContent = hasOwnCounts ? "Refill to your counts" : "Refill";
  byId("full-decks").hidden = !hasOwnCounts;
  if (hasOwnCounts) byId("full-decks").textContent = `Refill to ${shoeName(readDecks(decksBehind(full, game)))}`;

  const texts = fieldTexts(setting);
  RANKS.forEach((rank, at) => {
    byId(`take-${rank}`).dataset.left = texts[`count-${rank}`];
    byId(`take-${rank}`).classList.toggle("gone", left?.ranks[at] === 0);
  });
}

function drawFelt({ target }, { game, felt }) {
  const getsNextCard = target === "felt" ? felt?.next : target;
  for (const side of SIDES) {
    const printed = printedHand(game, side).filter(Boolean).map((card) => card.word);
    byId(side).placeholder = printed.length ? `beside the ${printed.join(", ")}` : "no cards";
    byId(side).classList.toggle("next", side === getsNextCard);
    byId(`${side}-total`).textContent = felt?.hands[side].some(Boolean) ? `has ${totalOfHand(felt.hands[side])}` : "";
  }
  byId("turn").textContent = felt ? feltSentence(felt) : "";
}

function refusalSentence(field, { problem }, texts) {
  const isShort = texts[field] && texts[field].length <= 20;
  return `${fieldName(field)}: ${problem}. ${isShort ? `It is still ${texts[field]}.` : "Nothing has changed."}`;
}

function problemSentences({ refused, notDone }, setting) {
  const [latest, ...earlier] = Object.keys(refused).reverse();
  const misdealt = setting.played.findLastIndex(({ result }) => result?.fault);
  return [
    notDone,
    latest && refusalSentence(latest, refused[latest], fieldTexts(setting)),
    earlier.length && `Also refused: ${earlier.map(fieldName).join(", ")}.`,
    ...[...setting.problems].map(([key, problem]) => `${fieldName(key)}: ${problem}.`),
    setting.left && shortageOf(lookingAhead(setting)),
    misdealt >= 0 && `Check hand ${misdealt + 1}: it breaks the drawing rules. Its cards still count as out of the shoe.`,
  ].filter(Boolean);
}

function shoeName({ isInfinite, decks }) {
  return isInfinite ? "infinite shoe" : `${grouped(decks)} deck${decks === 1 ? "" : "s"}`;
}

function shoeText({ full, left }) {
  if (full.isInfinite) return shoeName(full);
  const cards = `${grouped(total(left.values))} cards left`;
  return full.decks ? `${shoeName(full)}, ${cards}` : cards;
}

function summaryOf({ target }, { keys, full, taken, bets, prices }) {
  const latest = taken.slice(-DISCARDS_SHOWN).map((card) => rankName(card.word)).join(" ");
  return [
    "shoe" in keys && "The shoe has your own counts, and not full decks.",
    ...bets.filter((bet) => bet.price).map((bet) => `${bet.label} pays ${paysText(bet, prices)}.`),
    latest && full.isInfinite && "The discards change nothing in an infinite shoe.",
    latest && target === "remove" && `Latest discards: ${latest}.`,
  ].filter(Boolean).join(" ");
}

// Problems and notices take the summary's place, which has a fixed height. A field further down the
// page also has its problem under it, since a phone cannot show both places at once.
function drawMessages(state, setting) {
  setText(byId("problem"), problemSentences(state, setting).join("\n"));
  setText(byId("notice"), state.notice ?? "");
  setText(byId("summary"), setting.problems.size ? "" : summaryOf(state, setting));
  setText(byId("size"), setting.left ? shoeText(setting) : "");
  for (const place of document.querySelectorAll("section > .problem")) {
    const near = Object.entries(state.refused).filter(([field]) => place.parentNode.contains(byId(field)));
    setText(place, near.map(([field, entry]) => refusalSentence(field, entry, fieldTexts(setting))).join("\n"));
  }
}

function drawAbout({ keys, game }) {
  const isRepriced = PRICES.some((key) => key in keys);
  const description = isRepriced && game.description ? `At its usual prices: ${game.description}` : game.description;
  setText(byId("about"), [description, ...game.rules.map(([name, text]) => `${name}: ${text}.`)].join("\n"));
}

function render(state) {
  const setting = settingOf(state.keys);
  drawPlayed(setting);
  drawFields(state, setting);
  drawButtons(state, setting);
  drawFelt(state, setting);
  drawMessages(state, setting);
  drawAbout(setting);
  drawFigures(lookingAhead(setting));
  drawSideBets(setting);
}
