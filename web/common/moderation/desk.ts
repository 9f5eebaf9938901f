import { useEffect, useState } from 'preact/hooks';
import type { Visitor } from '../account/visitor.ts';
import { ApiError, messageOf, requestJson } from '../api.ts';
import { onIdentityChangeInOtherTab } from '../identity.ts';
import { Store, useStore } from '../store.ts';
import { asSentence } from '../text.ts';

const REFRESH_MS = 3000;
const OUTCOME_MS = 6000;

/** A moderator's way to the routes under /api/moderation/. */
export class Desk {
  readonly visitor: Visitor;
  /** What the latest action came to, for a while. */
  readonly outcome = new Store<{ text: string; failed: boolean } | null>(null);
  /** Rises whenever what is shown may be out of date. */
  readonly version = new Store(0);
  #outcomeTimer = 0;

  constructor(visitor: Visitor) {
    this.visitor = visitor;
    document.addEventListener('visibilitychange', () => this.#outdate());
    onIdentityChangeInOtherTab(() => this.#askWhoThisIs());
  }

  async request<T>(route: string, method = 'GET', body?: object): Promise<T> {
    const headers = { ...this.visitor.headers, 'Content-Type': 'application/json' };
    try {
      return await requestJson<T>(`/api/moderation/${route}`, {
        method,
        headers,
        body: body ? JSON.stringify(body) : null,
      });
    } catch (error) {
      if (error instanceof ApiError && [401, 403].includes(error.status)) this.#askWhoThisIs();
      throw error;
    } finally {
      if (method !== 'GET') this.#outdate();
    }
  }

  /** Says `done`, or why not. */
  act(done: string, route: string, method: string, body?: object): Promise<void> {
    return this.request(route, method, body).then(
      () => this.say(done),
      (error: unknown) => this.say(asSentence(messageOf(error)), true),
    );
  }

  say(text: string, failed = false): void {
    this.outcome.set({ text, failed });
    clearTimeout(this.#outcomeTimer);
    this.#outcomeTimer = window.setTimeout(() => this.outcome.set(null), OUTCOME_MS);
  }

  #outdate(): void {
    this.version.set(this.version.get() + 1);
  }

  /** Should this fail, the next refusal asks again. */
  #askWhoThisIs(): void {
    this.visitor.refresh().catch(() => undefined);
  }
}

export interface Followed<T> {
  /** The latest that came, which stays through a failure. */
  value: T | null;
  failure: string | null;
}

/** Fetches a route again and again, while the page is in sight. */
export function useFollowed<T>(desk: Desk, route: string): Followed<T> {
  const [followed, setFollowed] = useState<Followed<T>>({ value: null, failure: null });
  const version = useStore(desk.version);
  useEffect(() => {
    if (document.hidden) return;
    let isWanted = true;
    let timer = 0;
    const refresh = async (): Promise<void> => {
      try {
        const value = await desk.request<T>(route);
        if (isWanted) setFollowed({ value, failure: null });
      } catch (error) {
        if (isWanted) setFollowed(({ value }) => ({ value, failure: asSentence(messageOf(error)) }));
      }
      if (isWanted) timer = window.setTimeout(refresh, REFRESH_MS);
    };
    void refresh();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [desk, route, version]);
  return followed;
}
