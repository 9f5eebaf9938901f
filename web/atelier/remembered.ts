/** Twice the models that a world can name. */
const MAX_REMEMBERED = 2048;

/** A failure is forgotten, so that it is tried again. */
export function remembered<T>(cache: Map<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  const known = cache.get(key);
  if (known) return known;
  const loading = load();
  loading.catch(() => cache.delete(key));
  cache.set(key, loading);
  if (cache.size > MAX_REMEMBERED) cache.delete(cache.keys().next().value ?? key);
  return loading;
}
