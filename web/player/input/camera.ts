import { limitedLook } from '../../bridge/look.ts';
import type { Look, Status } from '../../bridge/messages.ts';
import type { WorldInfo } from '../preflight.ts';
import type { Session } from '../session.ts';

/** Where the player wants to look from. The engine keeps the real camera out of walls. */
export class Camera {
  look: Look = { yaw: 0, pitch: 0.3, distance: 4.5 };
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    let before: Status | null = null;
    session.status.subscribe(() => {
      const status = session.status.get();
      if (status?.phase !== 'playing') return;
      const arrived = status.place !== before?.place || status.crossings !== before.crossings;
      if (arrived) this.#change({ yaw: session.readings.get()?.yaw ?? 0 });
      before = status;
    });
  }

  /** As the world says, before the player has come in. */
  begin({ distance, pitch }: WorldInfo['camera']): void {
    if (distance !== undefined) this.#change({ distance });
    if (pitch !== undefined) this.#change({ pitch: (pitch * Math.PI) / 180 });
  }

  /** In radians, before the player's sensitivity. */
  turn(right: number, down: number): void {
    const { sensitivity } = this.#session.settings.get();
    const yaw = this.look.yaw - right * sensitivity;
    this.#change({
      yaw: Math.atan2(Math.sin(yaw), Math.cos(yaw)),
      pitch: this.look.pitch + down * sensitivity,
    });
  }

  /** A factor above 1 moves away. */
  zoom(factor: number): void {
    this.#change({ distance: this.look.distance * factor });
  }

  #change(change: Partial<Look>): void {
    this.look = limitedLook({ ...this.look, ...change });
    this.#session.send({ type: 'look', look: this.look });
  }
}
