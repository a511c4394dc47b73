// Draws the whole page from the state, and from nothing else.

function buildControls() {
  byId("game").append(...exported.games.map((game) => new Option(game.label, game.name)));
  byId("keypad").prepend(...RANKS.map((rank) => {
    const name = rank === "T" ? "10" : rank;
    return element("div", {},
      element("button", { id: `take-${rank}` }, name),
      element("input", { id: `count-${rank}`, inputMode: "numeric", autocomplete: "off", ariaLabel: `Count of ${name}` }));
  }));
}

function drawFields({ keys, refused, typing }, setting) {
  const { game, prices, problems } = setting;
  for (const [id, text] of Object.entries(fieldTexts(setting))) {
    if (id !== typing?.field) byId(id).value = refused[id]?.text ?? text;
    byId(id).ariaInvalid = id in refused || problems.has(id);
    byId(id).disabled = !isEditable(id, text, game);
  }
  if (typing?.field !== "remove") byId("remove").scrollLeft = byId("remove").scrollWidth;
  byId("game").value = problems.has("game") ? "" : game.name;
  byId("decks").placeholder = "shoe" in keys ? "own" : "";
  for (const option of PRICES) {
    const { own, reason = "" } = game.prices[option];
    const price = problems.has(option) ? undefined : prices[option] ?? readPrice(game, option, own);
    byId(option).title = reason;
    byId(`${option}-read`).value = price ? `= ${priceText(option, price)}` : "";
  }
}

function drawButtons({ keys, refused, past, target }, { felt, left }) {
  byId("undo").disabled = !past.length;
  byId("next-coup").disabled = !felt || Boolean(felt.next);
  const hasEntry = (key) => key in keys || key in refused;
  byId("clear").disabled = !SIDES.some(hasEntry);
  byId("usual-prices").disabled = !PRICES.some(hasEntry);
  byId(`to-${target}`).checked = true;
  RANKS.forEach((rank, at) => byId(`take-${rank}`).classList.toggle("gone", left?.ranks[at] === 0));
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

function drawChoices({ game, bets }) {
  if (byId("choices").dataset.game !== game.name) {
    byId("choices").dataset.game = game.name;
    const side = game.side.map((place) => exported.bets[place]);
    byId("choices").replaceChildren(...side.filter((bet) => !bet.reason).map((bet) =>
      element("label", {}, element("input", { type: "checkbox", value: bet.name, autocomplete: "off" }), bet.label)));
    byId("unpriced").replaceChildren(...side.filter((bet) => bet.reason).map((bet) =>
      element("li", {}, `${bet.label} ${bet.reason}.`)));
  }
  const shown = new Set(bets.map((bet) => bet.name));
  for (const box of byId("choices").querySelectorAll("input")) box.checked = shown.has(box.value);
}

function problemSentences({ refused }, setting) {
  const texts = fieldTexts(setting);
  const unchanged = (field) => (/^\S{1,12}$/.test(texts[field]) ? `It is still ${texts[field]}.` : "Nothing has changed.");
  const place = (key) => FIELD_NAMES.get(key) ?? quoted(key);
  const [latest, ...earlier] = Object.keys(refused).reverse();
  return [
    latest && `${place(latest)}: ${refused[latest].problem}. ${unchanged(latest)}`,
    earlier.length && `Also not taken: ${earlier.map(place).join(", ")}.`,
    ...[...setting.problems].map(([key, problem]) => `${place(key)}: ${problem}.`),
    setting.left && shortageOf(setting),
  ].filter(Boolean);
}

function shoeText({ full, left }) {
  const decks = full.decks ? `${grouped(full.decks)} deck${full.decks === 1 ? "" : "s"}` : "own counts";
  return full.isInfinite ? "infinite shoe" : `${decks}, ${grouped(total(left.values))} cards left`;
}

function summaryOf({ full, taken, bets, prices }) {
  const pays = bets.filter((bet) => bet.price).map((bet) => `${bet.label} pays ${paysText(bet, prices)}.`);
  const isIdle = full.isInfinite && taken.length > 0;
  return [...pays, ...(isIdle ? ["No card taken changes an infinite shoe."] : [])].join(" ");
}

// Problems and notices take the summary's place, which has a fixed height.
function drawMessages(state, setting) {
  const { game, problems } = setting;
  const message = [state.notice, ...problemSentences(state, setting)].filter(Boolean).join("\n");
  if (byId("problem").textContent !== message) byId("problem").textContent = message;
  byId("summary").textContent = problems.size ? "" : summaryOf(setting);
  byId("size").textContent = setting.left ? shoeText(setting) : "";
  const isRepriced = PRICES.some((key) => key in state.keys);
  const description = isRepriced && game.description ? `At its usual prices: ${game.description}` : game.description;
  byId("about").textContent = [description, ...game.rules.map(([name, text]) => `${name}: ${text}.`)].join("\n");
}

function render(state) {
  const setting = settingOf(state.keys);
  drawFields(state, setting);
  drawButtons(state, setting);
  drawFelt(state, setting);
  drawChoices(setting);
  drawMessages(state, setting);
  drawFigures(setting);
}
