export interface Target {
  text: string;
  isMet(value: number): boolean;
}

export const atMost = (bound: number, text = `${bound}`): Target => ({ text: `≤ ${text}`, isMet: (x) => x <= bound });
export const atLeast = (bound: number): Target => ({ text: `≥ ${bound}`, isMet: (x) => x >= bound });
export const under = (bound: number): Target => ({ text: `< ${bound}`, isMet: (x) => x < bound });
export const exactly = (wanted: number): Target => ({ text: `${wanted}`, isMet: (x) => x === wanted });

export interface Figure {
  measure: string;
  value: number;
  unit?: string;
  /** A peer on the same work, or ourselves on less of it. */
  beside?: { name: string; value: number };
  /** For the ratio if there is something beside it, and otherwise for the value. */
  target?: Target;
}

const HEADINGS = ['Measure', 'Darkwind', 'Beside', 'Ratio', 'Target', 'Verdict'];
const NUMBER = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

function ratioOf({ value, beside }: Figure): number | undefined {
  return beside && value / beside.value;
}

export function verdictOn(figure: Figure): 'met' | 'missed' | '' {
  if (!figure.target) return '';
  return figure.target.isMet(ratioOf(figure) ?? figure.value) ? 'met' : 'missed';
}

function cellsOf(figure: Figure): string[] {
  const { measure, value, unit = '', beside, target } = figure;
  const withUnit = (text: string): string => `${text} ${unit}`.trim();
  const ratio = ratioOf(figure);
  return [
    measure,
    withUnit(NUMBER.format(value)),
    beside ? `${beside.name}: ${withUnit(NUMBER.format(beside.value))}` : '',
    ratio === undefined ? '' : NUMBER.format(ratio),
    target && !beside ? withUnit(target.text) : (target?.text ?? ''),
    verdictOn(figure),
  ];
}

/** Markdown, padded so that it also reads in a terminal. */
export function formatTable(figures: Figure[]): string {
  const rows = figures.map(cellsOf);
  const widths = HEADINGS.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [HEADINGS, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
