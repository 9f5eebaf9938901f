// Opus, through WebCodecs.

import { BITRATE, FRAME_SAMPLES, type Heard, SAMPLE_RATE } from '../bridge/voice/modules.ts';
import type { DecodedFrame } from './messages.ts';

const FRAME_MICROSECONDS = (1e6 * FRAME_SAMPLES) / SAMPLE_RATE;
/** That a codec has yet to answer. Two seconds: what has waited longer is of no use. */
const MAX_PENDING_FRAMES = 100;

export const DECODING: AudioDecoderConfig = { codec: 'opus', sampleRate: SAMPLE_RATE, numberOfChannels: 1 };
export const ENCODING: AudioEncoderConfig = {
  ...DECODING,
  bitrate: BITRATE,
  bitrateMode: 'constant',
  opus: { frameDuration: FRAME_MICROSECONDS, application: 'voip', signal: 'voice' } as OpusEncoderConfig,
};

/** Of one microphone. Every frame goes through it, so that none begins on a stale one after a pause. */
export class Encoder {
  readonly #encoder: AudioEncoder;
  readonly #levels: number[] = [];
  #count = 0;

  constructor(onEncoded: (decibels: number, opus: Uint8Array) => void, onError: (error: DOMException) => void) {
    const output = (chunk: EncodedAudioChunk): void => {
      const opus = new Uint8Array(chunk.byteLength);
      chunk.copyTo(opus);
      onEncoded(this.#levels.shift() ?? -Infinity, opus);
    };
    this.#encoder = new AudioEncoder({ output, error: onError });
    this.#encoder.configure(ENCODING);
  }

  encode(samples: Float32Array<ArrayBuffer>, decibels: number): void {
    if (this.#encoder.state === 'closed' || this.#encoder.encodeQueueSize > MAX_PENDING_FRAMES) return;
    const frame = new AudioData({
      format: 'f32-planar',
      sampleRate: SAMPLE_RATE,
      numberOfChannels: 1,
      numberOfFrames: samples.length,
      timestamp: this.#count++ * FRAME_MICROSECONDS,
      data: samples,
    });
    this.#levels.push(decibels);
    this.#encoder.encode(frame);
    frame.close();
  }

  close(): void {
    if (this.#encoder.state !== 'closed') this.#encoder.close();
  }
}

/** Of one speaker. Whatever they send, it harms no other's. */
export class Decoder {
  readonly #decoder: AudioDecoder;
  readonly #pending: Heard[] = [];
  #count = 0;

  constructor(
    readonly speaker: number,
    onDecoded: (frame: DecodedFrame) => void,
  ) {
    const output = (data: AudioData): void => {
      const heard = this.#pending.shift();
      const samples = new Float32Array(FRAME_SAMPLES);
      const frameCount = Math.min(data.numberOfFrames, FRAME_SAMPLES);
      data.copyTo(samples, { planeIndex: 0, format: 'f32-planar', frameCount });
      data.close();
      if (heard) onDecoded({ ...heard, samples });
    };
    // An error closes it, which `works` then says.
    this.#decoder = new AudioDecoder({ output, error: () => undefined });
    this.#decoder.configure(DECODING);
  }

  get works(): boolean {
    return this.#decoder.state !== 'closed' && this.#pending.length < MAX_PENDING_FRAMES;
  }

  decode(heard: Heard, opus: Uint8Array): void {
    this.#pending.push(heard);
    const timestamp = this.#count++ * FRAME_MICROSECONDS;
    this.#decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp, data: opus }));
  }

  close(): void {
    if (this.#decoder.state !== 'closed') this.#decoder.close();
  }
}
