import type { ListedTraveler } from '../../bridge/editor/messages.ts';
import { requestJson } from '../../common/api.ts';
import { sleep } from '../../common/sleep.ts';

const BUSY_POLL_MS = 100;
const EMPTY_POLL_MS = 1000;
/** Long enough for a traveler to be played up to its last position, and to come to a stand. */
const SETTLE_MS = 700;

export interface TravelersOwner {
  place(): string | null;
  /** Resolves once they have been taken, so that a busy engine is not sent a backlog. */
  show(travelers: ListedTraveler[], now: number): Promise<unknown>;
  redraw(): void;
}

/** Follows the shared room's travelers in the place that is in view. */
export class Travelers {
  #last = '[]';
  #movingUntil = 0;

  constructor(
    private readonly root: string,
    private readonly headers: Record<string, string>,
    private readonly owner: TravelersOwner,
  ) {
    void this.#pollForever();
  }

  areMoving(now: number): boolean {
    return now < this.#movingUntil;
  }

  async #pollForever(): Promise<void> {
    for (;;) {
      const start = performance.now();
      const count = document.hidden ? 0 : await this.#poll();
      await sleep(start + (count > 0 ? BUSY_POLL_MS : EMPTY_POLL_MS) - performance.now());
    }
  }

  async #poll(): Promise<number> {
    const travelers = await this.#fetch();
    const text = JSON.stringify(travelers);
    const changed = text !== this.#last;
    this.#last = text;
    if (changed || travelers.length > 0) await this.owner.show(travelers, performance.now());
    if (changed) {
      this.#movingUntil = performance.now() + SETTLE_MS;
      this.owner.redraw();
    }
    return travelers.length;
  }

  /** Nobody, while the server is away: a banner says so. */
  async #fetch(): Promise<ListedTraveler[]> {
    type Listing = { travelers: (ListedTraveler & { place: string })[] };
    const { root, headers } = this;
    const listing = await requestJson<Listing>(`${root}development/travelers`, { headers }).catch(() => null);
    return listing?.travelers.filter(({ place }) => place === this.owner.place()) ?? [];
  }
}
