export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function rate(perSecond: number): string {
  return perSecond < 10_000 ? perSecond.toFixed(0) : `${Math.round(perSecond / 1000).toLocaleString('en')}k`;
}

export function ratio(value: number): string {
  return value.toFixed(value < 10 ? 2 : 0);
}

/** As a Markdown table, ready for the docs. */
export function printTable(
  title: string,
  heading: readonly string[],
  rows: readonly (readonly string[])[],
): void {
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  const lines = [heading, widths.map((width) => '-'.repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
  );
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}
