// What the page, the voice's worker and the audio thread say to each other. Samples go straight between the last two.

import type { Heard } from '../bridge/voice/modules.ts';

export interface GateSetting {
  pushToTalk: boolean;
  pressed: boolean;
  /** In decibels. */
  threshold: number;
}

export type ToVoice =
  /** It takes a DecodedFrame for each that is heard. */
  | { type: 'playback'; port: MessagePort }
  /** It gives the microphone's frames. Null once that is off. */
  | { type: 'microphone'; port: MessagePort | null }
  | { type: 'ticket'; room: string; ticket: string }
  | { type: 'gate'; gate: GateSetting }
  /** By player. One who is left out has 1. */
  | { type: 'volumes'; volumes: ReadonlyMap<number, number> };

export interface MicrophoneReading {
  decibels: number;
  /** What it picks up is leaving this device. */
  sending: boolean;
  mouth: number;
}

export type FromVoice =
  | { type: 'reading'; reading: MicrophoneReading }
  | { type: 'connected'; connected: boolean }
  | { type: 'encoderFailed'; reason: string };

export interface DecodedFrame extends Heard {
  samples: Float32Array<ArrayBuffer>;
}

/** The audio thread tells the page of each lane that has lately sounded, 25 times a second. */
export interface Sounding extends Pick<Heard, 'lane' | 'speaker' | 'direction'> {
  mouth: number;
}
