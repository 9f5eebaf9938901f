import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';

export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** Loads again when an input changes, and has neither a value nor a problem meanwhile. */
export function useLoaded<T>(
  load: () => Promise<T> | undefined,
  inputs: readonly (string | number | undefined)[],
): Loaded<T> {
  const key = JSON.stringify(inputs);
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    load()?.then(
      (value) => wanted && setLoaded({ key, value }),
      (error) => wanted && setLoaded({ key, problem: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded.key === key ? loaded : {};
}
