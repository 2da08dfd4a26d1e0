/** A figure or an id that a text states. */
export interface StatedValue {
  text: string;
  kind: "figure" | "id";
}

const CODE = /```[\s\S]*?(?:```|$)|\[secret:\w{1,40}\]/g;
const DATE_OR_TIME = /\b\d{1,4}([-/.])\d\d?\1\d{2,4}(?:T[\d:.]+Z?)?\b|\b\d\d?:\d\d(?::\d\d)?/g;
const TOKEN = /\b\d{1,3}(?:[\u00a0\u202f']\d{3})+(?:[.,]\d+)?|[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+|(?<=\d)[.,]\d+)*/g;
const FIGURE = /^(\d[\d.,\u00a0\u202f' ]*)([A-Za-z]{0,4})$/;
const NUMBER = /\d+(?:[.,]\d+)*/g;
const MAX_OPERANDS = 120;
const MAX_VALUES = 60;

/**
 * The figures and ids in `text` that appear in no source and do not follow from them by arithmetic or rounding.
 * Small whole numbers, round ones, years, dates and code are passed over: they are seldom claims about data.
 * `sources` holds what was said or returned earlier, oldest first.
 */
export function findUnsupportedValues(text: string, sources: readonly string[]): StatedValue[] {
  const tokens = text.replace(CODE, " ").replace(DATE_OR_TIME, " ").match(TOKEN) ?? [];
  const stated = [...new Set(tokens.filter((token) => /\d/.test(token)))].slice(0, MAX_VALUES);
  const ids = stated.filter((token) => !FIGURE.test(token) && isId(token) && !hasId(sources, token));
  const figures = stated.flatMap((token) => readFigure(token) ?? []);
  let open = figures.filter((figure) => figure.isClaim && !hasFigure(sources, figure.text));

  if (open.length > 0) {
    const known = numbersIn(sources);
    const restated = known.slice(-MAX_OPERANDS).flatMap(restatements);
    open = open.filter((figure) => !known.some(figure.is) && !restated.some(figure.is));
    // A figure that has been worked out, and the text's small numbers, can feed the next calculation.
    for (let before = Number.POSITIVE_INFINITY; open.length > 0 && open.length < before; ) {
      before = open.length;
      const own = figures.filter((figure) => !open.includes(figure)).flatMap((figure) => figure.values);
      const operands = [...own, ...known.slice(-MAX_OPERANDS)];
      open = open.filter((figure) => !follows(figure, own, operands) && !followsFromSeries(figure, known));
    }
  }
  return [
    ...ids.map((text): StatedValue => ({ text, kind: "id" })),
    ...open.map(({ text }): StatedValue => ({ text, kind: "figure" })),
  ];
}

/** Whether a word looks like the id of a record: it has a run of digits that no one could know by heart. */
function isId(word: string): boolean {
  return (
    word.length >= 5 && word.length <= 80 && /\d{3}|\d[A-Za-z]+\d+[A-Za-z]/.test(word) && !/^\d[\d.,]*-/.test(word)
  );
}

/** Ids are often restated with another prefix or separator, so the digits alone are enough. */
function hasId(sources: readonly string[], id: string): boolean {
  const digits = /\d{4,}/.exec(id)?.[0];
  const forms = [id, ...(digits ? [digits] : [id.toLowerCase(), id.toUpperCase(), id.replace(/[-_]/g, " ")])];
  return forms.some((form) => sources.findLast((source) => source.includes(form)) !== undefined);
}

function hasFigure(sources: readonly string[], figure: string): boolean {
  return sources.findLast((source) => source.includes(figure)) !== undefined;
}

interface Figure {
  text: string;
  /** What it may mean: `1.234` is one number in English and another in German. */
  values: number[];
  isClaim: boolean;
  /** Whether a value, rounded as this figure is, gives it. */
  is(value: number): boolean;
}

/** Percentages and cents, thousands to billions, minutes, hours, days, binary sizes, miles, pounds, feet and inches. */
const FACTORS = [100, 1e3, 1e6, 1e9, 60, 3600, 24, 1024, 1024 ** 2, 1024 ** 3, 1.609344, 2.20462, 3.28084, 2.54];

/** The same quantity in other units, temperatures included. */
function restatements(value: number): number[] {
  return [
    value,
    value * 1.8 + 32,
    (value - 32) / 1.8,
    ...FACTORS.flatMap((factor) => [value * factor, value / factor]),
  ];
}

function readFigure(token: string): Figure | undefined {
  const text = FIGURE.exec(token)?.[1]?.trim();
  const readings = text ? readingsOf(text.replace(/[\u00a0\u202f' ]/g, "")) : [];
  const [first] = readings;
  if (!text || !first) return undefined;
  const significant = text.replace(/\D/g, "").replace(/^0+|0+$/g, "").length;
  const isYear = /^(?:1[5-9]|20)\d\d$/.test(text);
  return {
    text,
    values: readings.map(({ value }) => value),
    isClaim: !isYear && (significant >= 3 || (significant === 2 && (first.unit < 1 || first.value >= 1000))),
    is: (other) => readings.some(({ value, unit }) => Math.abs(Math.abs(other) - value) <= unit * 0.5001),
  };
}

function readingsOf(text: string): { value: number; unit: number }[] {
  const readings = [];
  for (const pattern of [/^(\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.(\d+))?$/, /^(\d{1,3}(?:\.\d{3})+|\d+)(?:,(\d+))?$/]) {
    const [, whole, fraction = ""] = pattern.exec(text) ?? [];
    if (whole === undefined) continue;
    const digits = whole.replace(/\D/g, "");
    const zeros = fraction || digits.length < 4 ? 0 : digits.length - digits.replace(/0{1,20}$/, "").length;
    readings.push({ value: Number(`${digits}.${fraction}`), unit: 10 ** (zeros - fraction.length) });
  }
  return readings;
}

function numbersIn(sources: readonly string[]): number[] {
  return sources.flatMap((source) =>
    (source.match(NUMBER) ?? []).flatMap((text) => {
      if (!text.includes(",")) return /\.\d{3}$/.test(text) ? readingsOf(text).map(({ value }) => value) : Number(text);
      // Commas also separate the items of a list.
      return [...readingsOf(text).map(({ value }) => value), ...text.split(",").map(Number)];
    }),
  );
}

/** Any two earlier values may be added or subtracted. Products, ratios and longer sums must involve a stated one. */
function follows(figure: Figure, stated: number[], known: number[]): boolean {
  // Most values occur several times, and the search is cubic in their number.
  const own = [...new Set(stated)];
  const operands = [...new Set(known)];
  const few = known.length <= 40 ? operands : own;
  return (
    operands.some((a) => operands.some((b) => figure.is(a + b) || figure.is(a - b))) ||
    few.some((a) => operands.some((b) => productsOf(a, b).some(figure.is) || productsOf(b, a).some(figure.is))) ||
    own.some((a) =>
      own.some((b) => own.some((c) => [a + b + c, a + b - c, (a + b) * c, (a - b) * c, a * b + c].some(figure.is))),
    )
  );
}

function productsOf(a: number, b: number): number[] {
  return [a * b, a / b, (a / b) * 100, (a / b - 1) * 100, (a * b) / 100, a * (1 + b / 100), a * (1 - b / 100)];
}

/** Totals and means of a column: neighbouring values, or every second, third or later one of a list of records. */
function followsFromSeries(figure: Figure, known: number[]): boolean {
  const values = known.slice(-4 * MAX_OPERANDS);
  for (let stride = 1; stride <= 10; stride++) {
    for (let start = 0; start < values.length; start++) {
      let sum = 0;
      for (let count = 1, index = start; index < values.length && count <= 31; count++, index += stride) {
        sum += values[index] ?? 0;
        if (count > 1 && (figure.is(sum) || figure.is(sum / count))) return true;
      }
    }
  }
  return false;
}
