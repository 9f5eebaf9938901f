import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';
import { sleep } from '../../common/sleep.ts';
import type { Loaded } from './use-loaded.ts';

const POLL_MS = 2000;
/** For what the creator watches while playing. */
export const LIVE_POLL_MS = 700;

/** Loads now and then while the page is in view, and at once on `refresh`. The last value stays meanwhile. */
export function usePolled<T>(load: () => Promise<T>, ms = POLL_MS): Loaded<T> & { refresh: () => void } {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    let wanted = true;
    const poll = async (): Promise<void> => {
      for (; wanted; await sleep(ms)) {
        if (document.hidden) continue;
        const next = await load().then(
          (value) => ({ value, problem: undefined }),
          (error) => ({ problem: messageOf(error) }),
        );
        if (wanted) setLoaded((before) => ({ ...before, ...next }));
      }
    };
    poll();
    return () => {
      wanted = false;
    };
  }, [refreshes]);
  return { ...loaded, refresh: () => setRefreshes((count) => count + 1) };
}
