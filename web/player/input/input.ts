import type { Controls, GameAction } from '../../bridge/messages.ts';
import { clamp } from '../../common/clamp.ts';
import { Store } from '../../common/store.ts';
import { recallHasWalked, rememberHasWalked } from '../memory.ts';
import type { Session } from '../session.ts';
import type { VoiceChat } from '../voice/voice-chat.ts';
import { Camera } from './camera.ts';

export type Device = 'keyboard' | 'touch' | 'gamepad';
/** What takes the controls away from the traveler while it is open. A window is a script's. */
export type Panel = 'menu' | 'satchel' | 'chat' | 'window' | 'account' | 'invitation' | 'emotes' | 'people' | 'voice';
/** "leave" ends a dialogue before its last page. */
export type Action =
  | 'menu'
  | 'satchel'
  | 'chat'
  | 'interact'
  | 'interactOther'
  | 'leave'
  | 'inspector'
  | 'emotes'
  | 'view'
  | 'people'
  | 'microphone';
export type Held = Omit<Controls, 'paused'>;

export const NOTHING_HELD: Held = { right: 0, forward: 0, run: false, jump: false };

function combine(a: Held, b: Held): Held {
  const axis = (sum: number): number => clamp(sum, -1, 1);
  return {
    right: axis(a.right + b.right),
    forward: axis(a.forward + b.forward),
    run: a.run || b.run,
    jump: a.jump || b.jump,
  };
}

/** Merges what every device asks for, and decides whether it goes to the traveler or to the interface. */
export class Input {
  readonly camera: Camera;
  readonly voice: VoiceChat;
  readonly panel = new Store<Panel | null>(null);
  readonly inspecting = new Store(false);
  /** The one last used, which the hints speak of. */
  readonly device = new Store<Device>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
  /** The traveler is in the player's hands. When it turns false, devices forget what they held. */
  readonly steering = new Store(false);

  /** The player has walked, in this browser, and needs no telling how. */
  readonly hasWalked = new Store(recallHasWalked());

  readonly #session: Session;
  readonly #held = new Map<Device, Held>();
  #focused = true;
  #sent = '';

  constructor(session: Session, voice: VoiceChat) {
    this.voice = voice;
    this.#session = session;
    this.camera = new Camera(session);
    for (const store of [this.panel, session.entered, session.failure, session.status])
      store.subscribe(() => this.#update());

    addEventListener('blur', () => this.#setFocused(false));
    for (const type of ['focus', 'keydown', 'pointerdown']) addEventListener(type, () => this.#setFocused(true), true);
    document.addEventListener('visibilitychange', () => this.#update());
  }

  get inWorld(): boolean {
    return this.#session.entered.get() && !this.#session.failure.get();
  }

  get inDialogue(): boolean {
    const status = this.#session.status.get();
    return status?.phase === 'playing' && status.dialogue !== null;
  }

  /** The world's own. */
  get actions(): GameAction[] {
    return this.#session.status.get()?.actions ?? [];
  }

  get hasEmotes(): boolean {
    return (this.#session.status.get()?.emotes.length ?? 0) > 0;
  }

  get hasCompany(): boolean {
    return !this.#session.options.solo;
  }

  perform({ id }: GameAction): void {
    if (this.steering.get()) this.#session.send({ type: 'perform', action: id });
  }

  hold(device: Device, change: Partial<Held>): void {
    if (!this.steering.get()) return;
    if ((change.forward || change.right) && !this.hasWalked.get()) {
      this.hasWalked.set(true);
      rememberHasWalked();
    }
    this.#held.set(device, { ...(this.#held.get(device) ?? NOTHING_HELD), ...change });
    this.#update();
  }

  act(action: Action): void {
    if (!this.inWorld) return;
    if (action === 'inspector') this.inspecting.set(!this.inspecting.get());
    else if (action === 'microphone') this.voice.press(true);
    else if (action === this.panel.get()) this.panel.set(null);
    else if (action === 'menu' || action === 'satchel' || action === 'chat') this.#open(action);
    else if (action === 'emotes') this.hasEmotes && this.#open(action);
    else if (action === 'people') this.hasCompany && this.#open(action);
    else if (action === 'view') this.steering.get() && this.camera.switchView();
    else if (this.steering.get()) this.#session.send({ type: action === 'leave' ? 'closeDialogue' : action });
  }

  /** Backs out of the chat, or else out of a dialogue, or else to the menu. */
  escape(): void {
    if (this.panel.get() === 'chat') this.panel.set(null);
    else if (this.steering.get()) this.act(this.inDialogue ? 'leave' : 'menu');
  }

  /** The chat is not modal, so it gives way. */
  #open(panel: Panel): void {
    if (this.steering.get() || this.panel.get() === 'chat') this.panel.set(panel);
  }

  #setFocused(focused: boolean): void {
    this.#focused = focused;
    // The key's release would go to another window.
    if (!focused) this.voice.press(false);
    this.#update();
  }

  #update(): void {
    const paused = !this.inWorld || !this.#focused || document.hidden || this.panel.get() !== null;
    if (paused) this.#held.clear();
    this.steering.set(!paused);
    if (!this.#session.entered.get()) return;

    // What is held through a portal counts again once the camera has turned the way that the traveler arrives.
    const held = this.#session.status.get()?.crossing ? [] : [...this.#held.values()];
    const controls = { ...held.reduce(combine, NOTHING_HELD), paused };
    const signature = JSON.stringify(controls);
    if (signature !== this.#sent) this.#session.send({ type: 'controls', controls });
    this.#sent = signature;
  }
}
