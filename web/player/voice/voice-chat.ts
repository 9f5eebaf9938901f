import { recall, remember } from '../../common/memory.ts';
import { Store } from '../../common/store.ts';
import type { FromVoice, MicrophoneReading, Sounding } from '../../voice/messages.ts';
import type { VoiceGraph } from '../../voice/voice-graph.ts';
import type { Session } from '../session.ts';
import { GESTURES } from '../sounds.ts';

/** Someone counts as speaking through a pause this long. */
const SPEAKING_MS = 350;
/** People's volumes that are kept, over all rooms. The oldest goes. */
const MAX_VOLUMES = 200;
const VOLUMES_KEY = 'voice volumes';
const UNLOADED = 'the part of the page that plays voices could not be started. Reload, and try again';

type KeptVolume = [room: string, player: number, volume: number];
type VoiceCode = typeof import('../../voice/voice-graph.ts');

function recallVolumes(): KeptVolume[] {
  const kept = recall(VOLUMES_KEY);
  return Array.isArray(kept) ? kept.filter((entry) => entry?.[2] >= 0 && entry[2] <= 2) : [];
}

/** The player's microphone, and the voices that they hear. Nothing of it is downloaded until someone would talk. */
export class VoiceChat {
  /** It is off whenever a page loads. */
  readonly microphone = new Store<'off' | 'starting' | 'on'>('off');
  /** Null while the microphone is off. */
  readonly reading = new Store<MicrophoneReading | null>(null);
  readonly connected = new Store(false);
  /** Why the player could not listen or talk, when they last tried. */
  readonly problem = new Store<string | null>(null);
  /** Whose voices are being played. */
  readonly speaking = new Store<ReadonlySet<number>>(new Set());
  /** By player, in this room. One who is left out has 1. */
  readonly volumes = new Store<ReadonlyMap<number, number>>(new Map());

  readonly #session: Session;
  readonly #silenceTimers = new Map<number, number>();
  #opening: Promise<VoiceCode | null> | null = null;
  #graph: VoiceGraph | null = null;
  #stream: MediaStream | null = null;
  /** Counts wishes for the microphone, so that a late answer to an earlier one is let go. */
  #wishes = 0;
  #isPressed = false;
  #room = '';
  #constraints = '';

  constructor(session: Session) {
    this.#session = session;
    for (const store of [session.status, session.settings, session.failure]) store.subscribe(() => this.#follow());
    session.sound.subscribe(() => this.#graph?.face(session.sound.get()?.listener.forward ?? [0, 0, -1]));
    for (const type of GESTURES) addEventListener(type, () => this.#graph?.wake(), true);
  }

  get isOffered(): boolean {
    return (this.#session.status.get()?.voice.reach ?? 'off') !== 'off' && !this.#session.failure.get();
  }

  toggle(): void {
    if (this.microphone.get() === 'off') void this.#turnOn();
    else this.#turnOff();
  }

  /** The microphone's key. With push to talk it is held, and otherwise it switches. */
  press(isDown: boolean): void {
    const { pushToTalk } = this.#session.settings.get();
    if (isDown && (!pushToTalk || this.microphone.get() === 'off')) this.toggle();
    this.#isPressed = isDown;
    this.#configure();
  }

  /** From 0 to 2. */
  setVolume(player: number, volume: number): void {
    const others = recallVolumes().filter(([room, id]) => room !== this.#room || id !== player);
    remember(VOLUMES_KEY, volume === 1 ? others : [...others, [this.#room, player, volume]].slice(-MAX_VOLUMES));
    this.volumes.set(new Map(this.volumes.get()).set(player, volume));
    this.#configure();
  }

  #follow(): void {
    const { room, status, failure } = this.#session;
    const voice = status.get()?.voice;
    if (room !== this.#room) {
      this.#room = room;
      this.volumes.set(new Map(recallVolumes().flatMap(([of, id, volume]) => (of === room ? [[id, volume]] : []))));
    }
    // It does not come on again by itself when the player is allowed to talk.
    if (!this.isOffered || voice?.reach === 'muted') this.#turnOff();
    else if (this.microphone.get() !== 'off' && this.#constraints !== JSON.stringify(this.#wanted()))
      void this.#turnOn();
    if (voice?.ticket && !failure.get()) void this.#open();
    this.#configure();
  }

  #configure(): void {
    const graph = this.#graph;
    if (!graph) return;
    const { volume, voices, pushToTalk, threshold } = this.#session.settings.get();
    const isWanted = this.isOffered && (volume * voices > 0 || this.microphone.get() !== 'off');
    graph.setVolume((volume * voices) ** 2);
    graph.send({
      type: 'ticket',
      room: this.#room,
      ticket: (isWanted && this.#session.status.get()?.voice.ticket) || '',
    });
    graph.send({ type: 'gate', gate: { pushToTalk, threshold, pressed: this.#isPressed } });
    graph.send({ type: 'volumes', volumes: this.volumes.get() });
  }

  /** Null if this browser cannot listen. It says why once. */
  #open(): Promise<VoiceCode | null> {
    const open = async (): Promise<VoiceCode | null> => {
      const code = await import('../../voice/voice-graph.ts');
      const reason = await code.whyNotListen();
      if (reason) return this.#complain(reason);
      this.#graph = await code.VoiceGraph.open({
        onMessage: (message) => this.#onMessage(message),
        onSounding: (sounding) => this.#onSounding(sounding),
        onCrash: () => this.#onCrash(),
      });
      this.#graph.wake();
      this.#configure();
      return code;
    };
    this.#opening ??= open().catch(() => this.#complain(UNLOADED));
    return this.#opening;
  }

  #wanted(): MediaTrackConstraints {
    const { microphone, echoCancellation } = this.#session.settings.get();
    const device = microphone ? { deviceId: { exact: microphone } } : {};
    return { ...device, echoCancellation, noiseSuppression: true, autoGainControl: true, channelCount: 1 };
  }

  async #turnOn(): Promise<void> {
    if (!this.isOffered) return;
    if (this.#session.status.get()?.voice.reach === 'muted') return void this.#complain('a moderator has muted you');
    this.#turnOff();
    const wish = this.#wishes;
    const audio = this.#wanted();
    this.#constraints = JSON.stringify(audio);
    this.microphone.set('starting');
    const code = await this.#open();
    const reason = code && this.#graph ? await code.whyNotTalk() : (this.problem.get() ?? UNLOADED);
    if (wish !== this.#wishes) return;
    if (!code || reason) return this.#giveUp(reason ?? UNLOADED);
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ audio });
      if (wish !== this.#wishes) return stop(stream);
      this.#stream = stream;
      for (const track of stream.getTracks()) track.onended = (): void => this.#giveUp('the microphone has stopped');
      this.#graph?.capture(stream);
      this.#graph?.wake();
    } catch (error) {
      if (wish === this.#wishes) this.#giveUp(code.whyNoMicrophone(error));
      return;
    }
    this.problem.set(null);
    this.microphone.set('on');
    this.#session.send({ type: 'microphone', on: true });
    this.#configure();
  }

  #turnOff(): void {
    if (this.microphone.get() === 'off') return;
    this.#wishes++;
    if (this.#stream) stop(this.#stream);
    this.#stream = null;
    this.#graph?.capture(null);
    this.#session.send({ type: 'microphone', on: false });
    this.microphone.set('off');
    this.reading.set(null);
  }

  #giveUp(reason: string): void {
    this.#turnOff();
    this.#complain(reason);
  }

  #complain(reason: string): null {
    this.problem.set(reason);
    this.#session.warning.set({ reason });
    return null;
  }

  #onCrash(): void {
    this.#giveUp(UNLOADED);
    this.#graph?.close();
    this.#graph = null;
  }

  #onMessage(message: FromVoice): void {
    if (message.type === 'connected') this.connected.set(message.connected);
    else if (message.type === 'encoderFailed') this.#giveUp(`your voice could not be encoded: ${message.reason}`);
    else if (this.microphone.get() === 'on') {
      this.reading.set(message.reading);
      const own = { speaker: this.#session.status.get()?.player ?? 0, mouth: message.reading.mouth };
      if (own.mouth > 0) this.#session.send({ type: 'mouths', mouths: [own] });
    }
  }

  #onSounding(sounding: Sounding[]): void {
    this.#session.send({ type: 'mouths', mouths: sounding });
    const timers = this.#silenceTimers;
    const publish = (): void => this.speaking.set(new Set(timers.keys()));
    for (const { speaker } of sounding.filter(({ mouth }) => mouth > 0)) {
      const earlier = timers.get(speaker);
      clearTimeout(earlier);
      timers.set(
        speaker,
        window.setTimeout(() => timers.delete(speaker) && publish(), SPEAKING_MS),
      );
      if (earlier === undefined) publish();
    }
  }
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
