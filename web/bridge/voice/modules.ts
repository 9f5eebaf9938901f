// What link.cpp and playback.cpp export.

import type { Point } from '../../audio/soundscape.ts';

// As in engine/voice/frame.h and voice_link.h.
export const SAMPLE_RATE = 48_000;
export const FRAME_SAMPLES = 960;
export const BITRATE = 24_000;
export const LANES = 8;

/** One frame of one speaker. */
export interface Heard {
  lane: number;
  speaker: number;
  sequence: number;
  gain: number;
  /** Toward the speaker's head, in the place's frame. Zero for a voice from nowhere. */
  direction: Point;
}

/** No method may call back into the module before it returns. Bytes are only valid during the call. */
export interface VoiceHost {
  openSocket(path: string): void;
  send(message: Uint8Array<ArrayBuffer>): void;
  closeSocket(): void;
  hear(heard: Heard, opus: Uint8Array): void;
}

export interface Voice {
  /** An empty ticket closes the socket. */
  setTicket(room: string, ticket: string): void;
  advance(now: number): void;
  socketOpened(now: number): void;
  socketMessage(message: Uint8Array, now: number): void;
  socketClosed(now: number): void;
  isConnected(): boolean;
  setGate(pushToTalk: boolean, pressed: boolean, threshold: number): void;
  restartSpeech(): void;
  /** For each frame of the microphone. Says whether it was sent. */
  speak(decibels: number, opus: Uint8Array): boolean;
}

export interface VoiceModule {
  Voice: new (host: VoiceHost, seed: number) => Voice;
  decibelsOf(samples: Float32Array): number;
  mouthAt(decibels: number): number;
}

export interface PlaybackModule {
  memory: WebAssembly.Memory;
  /** The address of a frame's room, which `push` reads and `pull` writes. */
  samples(): number;
  reset(lane: number): void;
  push(lane: number, sequence: number, gain: number): void;
  /** Gives how wide the speaker's mouth is. */
  pull(lane: number, count: number): number;
}
