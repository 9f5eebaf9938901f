/** What one owner must give back, in the reverse order of taking it. */
export class Holdings {
  private readonly releases: (() => void)[] = [];

  add(release: () => void): void {
    this.releases.push(release);
  }

  own<T extends { dispose(): void }>(value: T): T {
    this.add(() => value.dispose());
    return value;
  }

  release(): void {
    for (const release of this.releases.splice(0).reverse()) release();
  }
}

/** Shares values by key, and disposes of each when its last holder lets go. */
export class Pool<T extends { dispose(): void }> {
  private readonly entries = new Map<string, { value: T; holders: number }>();

  get size(): number {
    return this.entries.size;
  }

  take(key: string, holdings: Holdings, create: () => T): T {
    const entry = this.entries.get(key) ?? { value: create(), holders: 0 };
    this.entries.set(key, entry);
    entry.holders++;
    holdings.add(() => {
      if (--entry.holders > 0) return;
      this.entries.delete(key);
      entry.value.dispose();
    });
    return entry.value;
  }
}

/** A pool of values that are each made of several resources, which `create` puts into the holdings that it is given. */
export class AssemblyPool<T> {
  private readonly pool = new Pool<{ value: T; dispose(): void }>();

  take(key: string, holdings: Holdings, create: (parts: Holdings) => T): T {
    return this.pool.take(key, holdings, () => {
      const parts = new Holdings();
      return { value: create(parts), dispose: () => parts.release() };
    }).value;
  }
}
