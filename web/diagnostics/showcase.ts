import { type Engine, startEngine } from '../bridge/engine.ts';
import type { FromEngine, Look } from '../bridge/messages.ts';
import { invitationIn, type Pass, withInvitation } from '../bridge/pass.ts';
import { messageOf, requestJson } from '../common/api.ts';
import { Store } from '../common/store.ts';
import { openView } from '../render/open-view.ts';
import { viewOptionsFromQuery } from '../render/query.ts';
import type { FrameReport } from '../render/report.ts';
import type { ViewEvent } from '../render/view.ts';

export const POSES = ['Idle', 'Walk', 'Airborne'] as const;
export type Pose = (typeof POSES)[number];

async function lastPlaceOf(room: string, pass: Pass): Promise<string> {
  const { places } = await requestJson<{ places: { id: string }[] }>(
    withInvitation(`/api/rooms/${room}/content/manifest`, pass),
  );
  return places.at(-1)?.id ?? '';
}

/** One traveler in a place of a room's world, shown by the player's own engine and renderer. */
export class Showcase {
  readonly title = new Store('');
  readonly pose = new Store<Pose>('Idle');
  readonly progress = new Store(0);
  readonly frame = new Store<FrameReport | null>(null);
  readonly failure = new Store<string | null>(null);
  readonly warning = new Store<string | null>(null);
  private engine: Engine | null = null;

  async open(container: HTMLElement, query: URLSearchParams): Promise<void> {
    try {
      const room = query.get('development') === '1' ? 'development' : 'default';
      // One who has played in the room has its cookie.
      const pass = { site: '', invitation: invitationIn(query), tokens: [] };
      const place = query.get('place') ?? (await lastPlaceOf(room, pass));
      this.engine = startEngine({ mode: 'showcase', room, pass, place }, (message) => this.onEngineMessage(message));
      if (query.has('seconds')) this.engine.send({ type: 'draw', view: { seconds: Number(query.get('seconds')) } });
      const onEvent = (event: ViewEvent): void => this.onViewEvent(event);
      openView({ ...viewOptionsFromQuery(query), container, engine: this.engine.renderer, onEvent });
    } catch (error) {
      this.fail(messageOf(error));
    }
  }

  look(look: Look): void {
    this.engine?.send({ type: 'look', look });
  }

  strike(pose: Pose): void {
    this.pose.set(pose);
    const controls = {
      right: 0,
      forward: pose === 'Walk' ? 1 : 0,
      run: false,
      jump: pose === 'Airborne',
      paused: false,
    };
    this.engine?.send({ type: 'controls', controls });
  }

  private onEngineMessage(message: FromEngine): void {
    if (message.type === 'crashed') this.fail(message.reason);
    if (message.type !== 'status' || !message.status) return;
    const { phase, reason, placeTitle } = message.status;
    this.title.set(placeTitle);
    if (phase === 'failed') this.fail(reason);
  }

  private onViewEvent(event: ViewEvent): void {
    if (event.type === 'progress') this.progress.set(event.fraction);
    else if (event.type === 'frame') this.frame.set(event.report);
    else if (event.type === 'warning') this.warning.set(event.reason);
    else this.fail(event.reason);
  }

  /** The first failure is the cause. */
  private fail(reason: string): void {
    this.failure.set(this.failure.get() ?? reason);
    this.engine?.stop();
  }
}
