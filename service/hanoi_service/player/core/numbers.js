// Whole numbers of any size, to and from people.

const GROUPED = new Intl.NumberFormat("en");
const SCIENTIFIC = new Intl.NumberFormat("en", {
  notation: "scientific",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});
const BRIEF_DIGITS = 21;
const USUAL_DECIMALS = 2;
const MOST_DECIMALS = 8;
const BYTE_UNITS = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];

/** @typedef {bigint | number | string} Whole */

/** @param {Whole} number */
export function grouped(number) {
  return GROUPED.format(BigInt(number));
}

/**
 * Leaves out the middle of a long number: neighbours differ at the end.
 * @param {Whole} number @param {number} mostDigits
 */
export function brief(number, mostDigits = BRIEF_DIGITS) {
  const groups = grouped(number).split(",");
  if (String(number).length <= mostDigits) return groups.join(",");
  return `${groups.slice(0, 2).join(",")}…${groups.slice(-3).join(",")}`;
}

/** Exact where that is short, or else like "1.07 × 10³⁰¹". @param {Whole} number */
export function amount(number) {
  if (String(number).length <= BRIEF_DIGITS) return grouped(number);
  return withPowersRaised(SCIENTIFIC.format(BigInt(number)).replace("E", " × 10^"));
}

/** Writes "10^12" as "10¹²". @param {string} text */
export function withPowersRaised(text) {
  return text.replace(/\^(\d+)/g, (_, /** @type {string} */ power) =>
    power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]),
  );
}

/** @param {Whole} number @param {string} noun */
export function counted(number, noun) {
  return `${amount(number)} ${noun}${BigInt(number) === 1n ? "" : "s"}`;
}

/** Such as "0.44", but "0.997" rather than "1.00". @param {number} share From 0 to 1. */
export function fraction(share) {
  return share.toFixed(decimalsFor(share));
}

/** Such as "44%", but "99.7%" rather than "100%". @param {number} share From 0 to 1. */
export function percent(share) {
  return `${(100 * share).toFixed(decimalsFor(share) - USUAL_DECIMALS)}%`;
}

/** Enough that only none looks like none, and only all like all. @param {number} share */
function decimalsFor(share) {
  const gap = Math.min(share, 1 - share);
  if (gap <= 0) return USUAL_DECIMALS;
  const needed = Math.floor(-Math.log10(2 * gap)) + 1;
  return clamp(needed, USUAL_DECIMALS, MOST_DECIMALS);
}

/** @param {bigint} bytes */
export function fileSize(bytes) {
  const unit = Math.floor((String(bytes).length - 1) / 3);
  if (unit >= BYTE_UNITS.length) return counted(bytes, "byte");
  return `${Number((Number(bytes) / 1000 ** unit).toPrecision(2))} ${BYTE_UNITS[unit]}`;
}

/** Reads "1,024", "2^63" or "2^64 - 1". Null for anything else. @param {string} text */
export function parseWhole(text) {
  const plain = ungrouped(text);
  if (/^\d+$/.test(plain)) return BigInt(plain);
  const power = /^(\d{1,3}) *\^ *(\d{1,4})(?: *([+-]) *(.+))?$/.exec(plain);
  if (!power) return null;
  const [, base, exponent, sign = "+", rest = "0"] = power;
  const offset = ungrouped(rest);
  return /^\d+$/.test(offset) ? BigInt(base) ** BigInt(exponent) + BigInt(sign + offset) : null;
}

/** Writes "1,000.5", "2,5" and "0,001" as the API takes them. @param {string} text */
export function plainDecimal(text) {
  return ungrouped(text).replace(/^(\d*),(\d+)$/, "$1.$2");
}

/**
 * Drops separators only where they part thousands: not in "2,5" or "0,001".
 * @param {string} text
 */
function ungrouped(text) {
  const number = text.trim();
  const isGrouped = /^[1-9]\d{0,2}([\s,_]\d{3})+(\.\d*)?$/.test(number);
  return isGrouped ? number.replace(/[\s,_]/g, "") : number;
}

/**
 * The same, but null outside a range.
 * @param {string} text @param {bigint} low @param {bigint} high
 */
export function parseWithin(text, low, high) {
  const number = parseWhole(text);
  return number !== null && low <= number && number <= high ? number : null;
}

/** @template {bigint | number} N @param {N} number @param {N} low @param {N} high */
export function clamp(number, low, high) {
  if (number < low) return low;
  return number > high ? high : number;
}
