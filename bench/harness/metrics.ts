/** One reading of the server's /metrics. */
export class Metrics {
  readonly #samples: { name: string; labels: string; value: number }[];

  constructor(text: string) {
    this.#samples = [...text.matchAll(/^darkwind_(\w+)(\{.*\})? (\S+)$/gm)].map(
      ([, name = '', labels = '', value]) => ({
        name,
        labels,
        value: Number(value),
      }),
    );
  }

  /** One for each room that is running. */
  each(name: string, label = ''): number[] {
    return this.#samples.filter((one) => one.name === name && one.labels.includes(label)).map(({ value }) => value);
  }

  total(name: string, label = ''): number {
    return this.each(name, label).reduce((sum, value) => sum + value, 0);
  }

  /** The least bound of a histogram that holds this fraction of what it has counted since `before`. */
  quantileSince(before: Metrics, histogram: string, fraction: number): number {
    const gained = (name: string, label?: string): number => this.total(name, label) - before.total(name, label);
    const count = gained(`${histogram}_count`);
    if (count === 0) return Number.NaN;
    const buckets = this.#samples.filter(({ name }) => name === `${histogram}_bucket`);
    const bounds = new Set(buckets.flatMap(({ labels }) => /le="([\d.e-]+)"/.exec(labels)?.[1] ?? []));
    const holding = [...bounds].filter((bound) => gained(`${histogram}_bucket`, `le="${bound}"`) >= fraction * count);
    return Math.min(...holding.map(Number));
  }
}
