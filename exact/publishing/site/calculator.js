"use strict";
const byId = (id) => document.getElementById(id);
const exported = JSON.parse(byId("exported").textContent);
const depths = Object.keys(exported.byDepth).map(Number);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0n);
const magnitude = (number) => (number < 0n ? -number : number);
const fields = [];
const taken = [];

function falling(count, times) {
  return times ? count * falling(count - 1n, times - 1) : 1n;
}

function evaluate({ exponents, coefficients }, shoe, depth) {
  const powers = shoe.map((count) => Array.from({ length: depth + 1 }, (_, n) => falling(count, n)));
  const terms = exponents.map((digits) =>
    powers.reduce((product, power, value) => product * power[digits[value]], 1n));
  return coefficients.map((row) =>
    row.reduce((total, each, at) => (each ? total + BigInt(each) * terms[at] : total), 0n));
}

function fraction(top, bottom) {
  let [common, rest] = [magnitude(top), bottom];
  while (rest) [common, rest] = [rest, common % rest];
  return common === bottom ? `${top / common}` : `${top / common}/${bottom / common}`;
}

function percent(top, bottom) {
  const scaled = magnitude(top) * 1000000n;
  const low = scaled / bottom;
  const past = 2n * (scaled % bottom) - bottom;
  const rounded = low + (past > 0n || (past === 0n && low % 2n) ? 1n : 0n);
  const digits = `${rounded}`.padStart(5, "0");
  return `${top < 0n && rounded ? "-" : ""}${digits.slice(0, -4)}.${digits.slice(-4)}%`;
}

function fill(id, lines) {
  byId(id).replaceChildren();
  for (const [name, top, bottom] of lines) {
    const row = byId(id).insertRow();
    row.insertCell().append(name);
    row.insertCell().append(percent(top, bottom));
    // On a narrow screen, a fraction breaks at its stroke.
    const parts = fraction(top, bottom).split(/(?=\/)/);
    row.insertCell().append(...parts.flatMap((part) => [part, document.createElement("wbr")]));
    row.cells[1].className = "figure";
  }
}

function whole(field) {
  return /^\s*\d{1,12}\s*$/.test(field.value) ? BigInt(field.value) : null;
}

function complain(problem) {
  byId("problem").textContent = problem;
  byId("results").hidden = Boolean(problem);
}

function update() {
  const shoe = fields.map(whole);
  byId("undo").disabled = !taken.length;
  fields.forEach((field, value) => (field.previousSibling.disabled = !shoe[value]));
  if (shoe.includes(null)) return complain("Give every count as a whole number, 0 or more.");
  const size = sum(shoe);
  if (size < depths[0] || size > exported.mostCards) {
    return complain(`Give a shoe of ${depths[0]} to ${exported.mostCards} cards.`);
  }
  complain("");
  const depth = Math.min(Number(size), depths.at(-1));
  const deals = falling(size, depth);
  const counts = evaluate(exported.byDepth[depth], shoe, depth);
  const outcomes = counts.splice(0, 3);
  const finished = sum(outcomes);
  byId("size").textContent = `${size} cards, ${deals} deals.`;
  const lines = ["Banker", "Player", "Tie"].map((name, at) => [name, outcomes[at], deals]);
  fill("outcomes", finished < deals ? [...lines, ["Unfinished", deals - finished, deals]] : lines);
  fill("bets", exported.bets.map(({ name, scale, nets }) => {
    const rows = counts.splice(0, nets.length - 1);
    rows.push(finished - sum(rows));
    return [name, -sum(rows.map((count, at) => count * BigInt(nets[at]))), deals * BigInt(scale)];
  }));
}

function refill() {
  const decks = whole(byId("decks"));
  if (!decks) return complain("Give the decks as a whole number, 1 or more.");
  fields.forEach((field, value) => (field.value = BigInt(exported.deck[value]) * decks));
  taken.length = 0;
  update();
}

function move(field, cards) {
  field.value = (whole(field) ?? 0n) + cards;
  update();
}

for (const value of [1, 2, 3, 4, 5, 6, 7, 8, 9, 0]) {
  const name = { 0: "10-K", 1: "A" }[value] ?? `${value}`;
  const [tile, button, field] = ["div", "button", "input"].map((tag) => document.createElement(tag));
  Object.assign(button, { id: `take-${value}`, textContent: name, ariaLabel: `Take out one ${name}` });
  Object.assign(field, { id: `count-${value}`, inputMode: "numeric", ariaLabel: `Count of ${name}` });
  button.onclick = () => {
    taken.push(field);
    move(field, -1n);
  };
  field.oninput = update;
  fields[value] = field;
  tile.append(button, field);
  byId("shoe").append(tile);
}
byId("undo").onclick = () => move(taken.pop(), 1n);
byId("refill").onclick = byId("decks").oninput = refill;
byId("decks").value = exported.decks;
refill();
