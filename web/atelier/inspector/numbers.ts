// Numbers as people type and paste them.

/** For the unit that a field is in: what else may be typed, and how much of it each is. */
const MEASURES: Record<string, Record<string, number>> = {
  m: { m: 1, cm: 0.01, mm: 0.001, km: 1000 },
  s: { s: 1, sec: 1, ms: 0.001, min: 60 },
  'm/s': { 'm/s': 1 },
  '°': { '°': 1, deg: 1 },
  kg: { kg: 1, g: 0.001 },
  '×': { x: 1, '×': 1, '%': 0.01 },
};

/** In JavaScript's notation, if the separators can be told apart. */
function withoutSeparators(digits: string, typed: string): string {
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new Error(
      `“${typed}” could be ${digits.replace(',', '')} or ${digits.replace(',', '.')}. Type one of those.`,
    );
  }
  if (/^\d*[.,]?\d*$/.test(digits)) return digits.replace(',', '.');
  const [, whole, group = '', point, fraction] =
    /^([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:([.,])(\d*))?$/.exec(digits) ?? [];
  return whole && group !== point ? `${whole.replaceAll(group, '')}.${fraction ?? ''}` : 'NaN';
}

/** Undefined for no text. Throws unless it has exactly one meaning in this unit. */
export function readNumber(text: string, unit?: string): number | undefined {
  const typed = text.replace(/\p{Cf}/gu, '').trim();
  if (typed === '') return undefined;
  const plain = typed
    .normalize('NFKC')
    .replace(/[\p{Pd}−]/gu, '-')
    .toLowerCase();
  const [, sign = '', digits = '', exponent = '', suffix = ''] =
    /^([-+]?) ?([\d.,'’ ]*[\d.,])(e[-+]?\d+)? *(\D*)$/.exec(plain) ?? [];
  // Normalizing has made plain digits of an exponent such as ².
  const number =
    digits && !/\p{No}/u.test(typed) ? Number(sign + withoutSeparators(digits, typed) + exponent) : Number.NaN;
  if (!Number.isFinite(number)) throw new Error(`“${typed}” is not a number.`);
  if (suffix === '') return number + 0;

  const measures = MEASURES[unit ?? ''] ?? {};
  const factor = Object.hasOwn(measures, suffix) ? measures[suffix] : undefined;
  if (factor !== undefined) return Number((number * factor).toPrecision(12)) + 0;
  throw new Error(
    unit && unit !== '×' ? `“${typed}” is not a number in ${unit}.` : `“${typed}” is not a plain number.`,
  );
}
