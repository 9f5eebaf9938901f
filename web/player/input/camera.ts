import { limitedLook } from '../../bridge/look.ts';
import type { Look, Status } from '../../bridge/messages.ts';
import { Store } from '../../common/store.ts';
import { recallFirstPerson, rememberFirstPerson } from '../memory.ts';
import type { WorldInfo } from '../preflight.ts';
import type { Session } from '../session.ts';

/** Where the player wants to look from. The engine keeps the real camera out of walls. */
export class Camera {
  look: Look = { yaw: 0, pitch: 0.3, distance: 4.5 };
  readonly firstPerson = new Store(false);
  /** Whether the world lets the player change that. */
  canSwitch = true;

  readonly #session: Session;
  #world = '';
  #restingPitch = this.look.pitch;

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
  begin({ camera, destination }: WorldInfo): void {
    this.#world = destination.world.id;
    this.canSwitch = camera.switch ?? true;
    if (camera.pitch !== undefined) this.#restingPitch = (camera.pitch * Math.PI) / 180;
    if (camera.distance !== undefined) this.#change({ distance: camera.distance });
    this.#show((this.canSwitch ? recallFirstPerson(this.#world) : null) ?? camera.view?.toLowerCase() === 'first');
  }

  switchView(): void {
    if (!this.canSwitch) return;
    this.#show(!this.firstPerson.get());
    rememberFirstPerson(this.#world, this.firstPerson.get());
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
    if (!this.firstPerson.get()) this.#change({ distance: this.look.distance * factor });
  }

  #show(firstPerson: boolean): void {
    this.firstPerson.set(firstPerson);
    this.#change({ firstPerson, pitch: firstPerson ? 0 : this.#restingPitch });
  }

  #change(change: Partial<Look>): void {
    this.look = limitedLook({ ...this.look, ...change });
    this.#session.send({ type: 'look', look: this.look });
  }
}
