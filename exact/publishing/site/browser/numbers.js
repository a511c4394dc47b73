// Numbers as the command's options read them, and as its reports round them. A fraction is a pair.

class Refusal extends Error {}

function refuse(message) {
  throw new Refusal(message);
}

// What `work` gives; or if it refuses, what `instead` makes of the message.
function unlessRefused(work, instead) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return instead(error.message);
  }
}

const isRefused = (work) => unlessRefused(() => (work(), false), () => true);

const total = (counts) => counts.reduce((all, each) => all + each, 0);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0n);
const magnitude = (number) => (number < 0n ? -number : number);
const grouped = (number) => number.toLocaleString("en");
const quoted = (text) => `'${text.length > 40 ? `${text.slice(0, 37)}...` : text}'`;
const difference = ([top, bottom], [otherTop, otherBottom]) =>
  [top * otherBottom - otherTop * bottom, bottom * otherBottom];
const isBelow = (one, other) => difference(one, other)[0] < 0n;

const DECIMAL = "(?:[0-9]+(?:[.,][0-9]*)?|\\.[0-9]+)(?:e[+-]?[0-9]{1,2})?";
const NUMBER = new RegExp(`^([+-]?) ?(${DECIMAL}) ?(?:(%)|(/|:|-?to-?|-?for-?) ?(${DECIMAL}))?$`);
const THOUSANDS = /^[1-9][0-9]{0,2}([,' _])[0-9]{3}(?:\1[0-9]{3})*$/;
const LONGEST_NUMBER = 200;

function tidied(text) {
  if (text.length > LONGEST_NUMBER) refuse(`write it in at most ${LONGEST_NUMBER} characters`);
  const narrow = text.replace(/[\uff00-\uffef]/g, (wide) => wide.normalize("NFKC"));
  return narrow.trim().replace(/\s+/g, " ").replace("−", "-").toLowerCase();
}

function readDecimal(text) {
  if (THOUSANDS.test(text)) {
    refuse(`${quoted(text)} could mean two numbers; write ${text.replace(",", "")} or ${text.replace(",", ".")}`);
  }
  const [digits, exponent = "0"] = text.split("e");
  const [whole, places = ""] = digits.split(/[.,]/);
  const shift = BigInt(Number(exponent) - places.length);
  const top = BigInt(whole + places);
  return shift < 0n ? [top, 10n ** -shift] : [top * 10n ** shift, 1n];
}

function readNumber(text, example) {
  const parts = NUMBER.exec(tidied(text)) ?? refuse(`${quoted(text)} is not a number; write it like ${example}`);
  const [, sign, first, percent, joint, second] = parts;
  let [top, bottom] = readDecimal(first);
  if (sign === "-") top = -top;
  if (!joint) return [top, percent ? 100n * bottom : bottom];
  const [over, under] = readDecimal(second);
  if (!over) refuse(`${quoted(text)} divides by zero; make its second number 1 or more`);
  [top, bottom] = [top * under, bottom * over];
  return [joint.includes("for") ? top - bottom : top, bottom];
}

function readCommission(text) {
  const rate = readNumber(text, "5% or 0.05");
  if (!isBelow(rate, [1n, 4n]) && new RegExp(`^\\+? ?${DECIMAL}$`).test(tidied(text))) {
    refuse(`${quoted(text)} could be a percentage or a fraction; write it like 5%`);
  }
  if (rate[0] < 0n || rate[0] > rate[1]) refuse(`${quoted(text)} is out of range; give 0% to 100%`);
  return rate;
}

function readPay(text, least) {
  const pay = readNumber(text, "8, 9:1 or 10 for 1");
  if (!isBelow(least, pay)) refuse(`${quoted(text)} would pay nothing; give a price such as 8 or 9:1`);
  if (isBelow([10n ** 30n, 1n], pay)) refuse(`${quoted(text)} is past the limit; give at most 1e30`);
  return pay;
}

function readWhole(text, least, most, otherwise = "") {
  let plain = tidied(text);
  if (THOUSANDS.test(plain)) plain = plain.replace(/\D/g, "");
  if (/^[1-9][0-9]{0,2}\.[0-9]{3}$/.test(plain)) {
    refuse(`${quoted(text)} could mean two numbers; write ${plain.replace(".", "")}, or a whole number with no point`);
  }
  const [top, bottom] = new RegExp(`^${DECIMAL}$`).test(plain) ? readDecimal(plain) : [-1n, 1n];
  if (top % bottom || top < BigInt(least) * bottom) {
    refuse(`${quoted(text)} is not allowed; give a whole number, ${least} or more${otherwise}`);
  }
  if (top > BigInt(most) * bottom) refuse(`${quoted(text)} is past the limit; give at most ${grouped(most)}`);
  return Number(top / bottom);
}

function exportedFraction(text) {
  const [top, bottom = "1"] = text.split("/");
  return [BigInt(top), BigInt(bottom)];
}

function fractionText([top, bottom]) {
  let [common, rest] = [magnitude(top), bottom];
  while (rest) [common, rest] = [rest, common % rest];
  return common === bottom ? `${top / common}` : `${top / common}/${bottom / common}`;
}

function decimalText([top, bottom], places) {
  const scaled = magnitude(top) * 10n ** BigInt(places);
  const low = scaled / bottom;
  const past = 2n * (scaled % bottom) - bottom;
  const rounded = low + (past > 0n || (past === 0n && low % 2n) ? 1n : 0n);
  const digits = `${rounded}`.padStart(places + 1, "0");
  return `${top < 0n && rounded ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

const percentText = ([top, bottom]) => `${decimalText([100n * top, bottom], 4)}%`;

function exactText(number) {
  const isShort = (number[0] * 10n ** 12n) % number[1] === 0n;
  return isShort ? decimalText(number, 12).replace(/\.?0+$/, "") : fractionText(number);
}

const rateText = ([top, bottom]) => `${exactText([100n * top, bottom])}%`;
