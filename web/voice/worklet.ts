// What runs on the audio thread. Each processor is first sent the port to the voice's worker.

import { FRAME_SAMPLES, LANES, type PlaybackModule, SAMPLE_RATE } from '../bridge/voice/modules.ts';
import type { DecodedFrame, Sounding } from './messages.ts';

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

const REPORT_SAMPLES = SAMPLE_RATE / 25;

/** Cuts the microphone into frames. */
class Capture extends AudioWorkletProcessor {
  #worker: MessagePort | null = null;
  #hasEnded = false;
  #frame = new Float32Array(FRAME_SAMPLES);
  #filled = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<MessagePort | null>): void => {
      this.#worker = data;
      this.#hasEnded = !data;
    };
  }

  process([input]: Float32Array[][]): boolean {
    for (const sample of input?.[0] ?? []) {
      this.#frame[this.#filled++] = sample;
      if (this.#filled < FRAME_SAMPLES) continue;
      this.#worker?.postMessage(this.#frame);
      this.#filled = 0;
    }
    return !this.#hasEnded;
  }
}

/** Has an output for each lane. */
class Playback extends AudioWorkletProcessor {
  readonly #module: PlaybackModule;
  readonly #samples: Float32Array;
  readonly #lanes: Sounding[] = Array.from({ length: LANES }, (_, lane) => ({
    lane,
    speaker: 0,
    direction: [0, 0, 0],
    mouth: 0,
  }));
  /** Those that have had a frame, or have sounded, since the last report. */
  readonly #busy = new Set<Sounding>();
  #untilReport = 0;

  constructor({ processorOptions }: { processorOptions: { wasm: ArrayBuffer } }) {
    super();
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(processorOptions.wasm));
    this.#module = exports as unknown as PlaybackModule;
    this.#samples = new Float32Array(this.#module.memory.buffer, this.#module.samples(), FRAME_SAMPLES);
    this.port.onmessage = ({ data: worker }: MessageEvent<MessagePort>): void => {
      worker.onmessage = ({ data }: MessageEvent<DecodedFrame>): void => this.#take(data);
    };
  }

  process(_: unknown, outputs: Float32Array[][]): boolean {
    for (const lane of this.#lanes) {
      const output = outputs[lane.lane]?.[0];
      if (!output || lane.speaker === 0) continue;
      lane.mouth = Math.max(lane.mouth, this.#module.pull(lane.lane, output.length));
      output.set(this.#samples.subarray(0, output.length));
      if (lane.mouth > 0) this.#busy.add(lane);
    }
    this.#untilReport -= outputs[0]?.[0]?.length ?? 0;
    if (this.#untilReport > 0 || this.#busy.size === 0) return true;
    this.#untilReport = REPORT_SAMPLES;
    this.port.postMessage([...this.#busy]);
    for (const lane of this.#busy) lane.mouth = 0;
    this.#busy.clear();
    return true;
  }

  #take({ lane: index, speaker, sequence, gain, direction, samples }: DecodedFrame): void {
    const lane = this.#lanes[index];
    if (!lane) return;
    if (lane.speaker !== speaker) this.#module.reset(index);
    this.#busy.add(Object.assign(lane, { speaker, direction }));
    this.#samples.set(samples);
    this.#module.push(index, sequence, gain);
  }
}

registerProcessor('capture', Capture);
registerProcessor('playback', Playback);
