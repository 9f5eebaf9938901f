// What session.h, play.cpp and solo.cpp export. Every `now` is performance.now() of the worker.

import type { Recording, Soundscape } from '../audio/soundscape.ts';
import type {
  Controls,
  FixedView,
  Look,
  Neighbor,
  News,
  Person,
  PlayOptions,
  Readings,
  ShowcaseOptions,
  SoloOptions,
  Status,
  TradeStep,
} from './messages.ts';

/** What the engine asks of the worker. No method may call back into the engine before it returns. */
export interface EngineHost {
  openSocket(path: string): void;
  send(message: Uint8Array<ArrayBuffer>): void;
  closeSocket(): void;
  request(id: number, method: 'GET' | 'POST', path: string): void;
  rememberToken(token: string, site: string): void;
  /** Answer with `finishSave`, whether or not it could be stored. */
  storeSave(save: Uint8Array<ArrayBuffer>): void;
  stage(scene: Uint8Array<ArrayBuffer>): void;
  discard(): void;
  activate(generation: bigint, recordings: Recording[]): void;
  warn(message: string): void;
  /** Of a solo journey's scripts. */
  log(level: 'info' | 'warn' | 'error', line: string): void;
}

export interface Session {
  advance(now: number): void;
  /** `status` is null while it is as it was last given. */
  status(): { status: Status | null; readings: Omit<Readings, 'heapBytes'> };
  /** A request that got no response has status 0. */
  finishRequest(id: number, status: number, body: Uint8Array, now: number): void;
  finishStaging(generation: bigint, error: string | null, now: number): void;
  setControls(controls: Controls): void;
  setLook(look: Look): void;
  fixView(view: FixedView): void;
  /** `quality` is an index into QUALITIES. It gives a view of the engine's own memory, valid until the next call. */
  frame(aspect: number, heightPixels: number, quality: number, phone: boolean, now: number): Uint8Array | null;
  /** What is heard with the frame that was just given; null if that can wait. */
  soundscape(now: number): Soundscape | null;
  /** Presents everything afresh, and gives the active scene. */
  baseline(now: number): Uint8Array<ArrayBuffer> | null;
}

export interface Player extends Session {
  setHidden(hidden: boolean): void;
  walkTo(x: number, z: number): void;
  interact(): void;
  interactOther(): void;
  closeDialogue(): void;
  perform(action: string, now: number): void;
  emote(cue: string): void;
  press(widget: string, button: string): void;
  chat(text: string, line: number, to: Neighbor | null): void;
  takeNews(): News[] | null;
  equip(item: string, carried: boolean): void;
}

export interface Play extends Player {
  trade(step: TradeStep): void;
  setMicrophone(on: boolean): void;
  hear(speaker: number, mouth: number, now: number): void;
  people(): Person[];
  socketOpened(now: number): void;
  socketMessage(message: Uint8Array, now: number): void;
  socketClosed(code: number, reason: string, now: number): void;
}

export interface Solo extends Player {
  finishSave(now: number): void;
}

export interface EngineModule {
  heapBytes(): number;
}

export interface PlayModule extends EngineModule {
  Play: new (host: EngineHost, options: PlayOptions & { seed: bigint }) => Play;
  Showcase: new (host: EngineHost, options: ShowcaseOptions) => Session;
}

export interface SoloModule extends EngineModule {
  Solo: new (host: EngineHost, options: SoloOptions & { seed: bigint; save: Uint8Array }) => Solo;
}

/** What a session is made from. */
export type Launch =
  (SoloOptions & { engine: SoloModule }) | ((PlayOptions | ShowcaseOptions) & { engine: PlayModule });
