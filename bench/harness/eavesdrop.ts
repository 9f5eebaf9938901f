// Records what one page's microphone gives and what another page plays, and finds the one in the other.

import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';

const STEP_MS = 5;
/** One step is shorter than the period of a low voice, and would show where its pulses happen to fall. */
const SMOOTHED_STEPS = 4;
const MAX_DELAY_MS = 1500;
/** A chunk reaches the page late, but never early, so the earliest nearby tells the time of the sound's clock. */
const CLOCK_WINDOW_MS = 300;

interface Tape {
  /** For each chunk: when it came, since 1970, and how much had been recorded by its end. Both in ms. */
  chunks: [cameAt: number, recorded: number][];
  /** For each step, the RMS of the low, middle and high band, and of the left and right ear. */
  steps: number[][];
  /** Of the device, as the browser states it. */
  latencyMs: number;
}

export interface Match {
  /** From where the page gets the sound to where the other page gives it up. */
  delayMs: number;
  /** What the two browsers say that their devices add to that. */
  devicesMs: number;
  /** The correlation of the three bands' loudness, at that delay. */
  likeness: number;
  left: number;
  right: number;
}

/** Chromium's flags for a microphone that repeats a WAV file. */
export function microphoneFlags(wav: string): string[] {
  return [
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
    `--use-file-for-fake-audio-capture=${wav}`,
  ];
}

export function convertToWav(recording: string, wav: string): void {
  execFileSync('sndfile-convert', ['-pcm16', recording, wav]);
}

/** An init script. It leaves `tapes` on the window, and the microphone's `tracks`. */
export function eavesdrop(): void {
  const tapes: Record<string, Tape> = {};
  const tracks: MediaStreamTrack[] = [];
  Object.assign(window, { tapes, tracks });

  const record = async (name: string, track: MediaStreamTrack | undefined, latency: () => number): Promise<void> => {
    const tape: Tape = { chunks: [], steps: [], latencyMs: 0 };
    tapes[name] = tape;
    const { readable } = new (Object(window).MediaStreamTrackProcessor)({ track, maxBufferSize: 2000 });
    const reader: ReadableStreamDefaultReader<AudioData> = readable.getReader();
    let [recorded, filled, low, middle] = [0, 0, 0, 0];
    let sums = [0, 0, 0, 0, 0];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const { numberOfFrames, numberOfChannels, sampleRate } = chunk.value;
      const [left, right] = [new Float32Array(numberOfFrames), new Float32Array(numberOfFrames)];
      chunk.value.copyTo(left, { planeIndex: 0, format: 'f32-planar' });
      chunk.value.copyTo(right, { planeIndex: numberOfChannels - 1, format: 'f32-planar' });
      chunk.value.close();
      recorded += (1000 * numberOfFrames) / sampleRate;
      tape.chunks.push([performance.timeOrigin + performance.now(), recorded]);
      tape.latencyMs = 1000 * latency();
      for (const [index, inLeft] of left.entries()) {
        const inRight = right[index] ?? 0;
        const sample = (inLeft + inRight) / 2;
        low += ((sample - low) * 2500) / sampleRate;
        middle += ((sample - middle) * 12_000) / sampleRate;
        const parts = [low, middle - low, sample - middle, inLeft, inRight];
        for (let part = 0; part < parts.length; part++) sums[part] = (sums[part] ?? 0) + (parts[part] ?? 0) ** 2;
        filled += 200;
        if (filled < sampleRate) continue;
        filled -= sampleRate;
        tape.steps.push(sums.map((sum) => Math.sqrt((200 * sum) / sampleRate)));
        sums = [0, 0, 0, 0, 0];
      }
    }
  };

  const { getUserMedia } = MediaDevices.prototype;
  MediaDevices.prototype.getUserMedia = async function (constraints): Promise<MediaStream> {
    const stream = await getUserMedia.call(this, constraints);
    const [track] = stream.getAudioTracks();
    if (track) tracks.push(track);
    void record('said', track, () => Object(track?.getSettings()).latency ?? 0);
    return stream;
  };

  // Only the voices' context has a worklet.
  const worklets = new Set<Worklet>();
  const { addModule } = Worklet.prototype;
  Worklet.prototype.addModule = function (url): Promise<void> {
    worklets.add(this);
    return addModule.call(this, url);
  };
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (this: AudioNode, ...target: [AudioNode]): AudioNode {
    const context = this.context as AudioContext;
    if (target[0] === context.destination && worklets.has(context.audioWorklet)) {
      const tap = new MediaStreamAudioDestinationNode(context);
      this.connect(tap);
      void record('played', tap.stream.getAudioTracks()[0], () => context.outputLatency);
    }
    return Reflect.apply(connect, this, target);
  } as typeof connect;
}

/** Its latest steps, by their time since 1970, in steps. */
async function readTape(
  page: Page,
  name: string,
  seconds: number,
): Promise<{ steps: Map<number, number[]>; latencyMs: number }> {
  const count = Math.ceil((1000 * seconds) / STEP_MS);
  const text = await page.evaluate(
    ([wanted, most]) => {
      const { chunks = [], steps = [], latencyMs = 0 } = Object(window).tapes[wanted] ?? {};
      return JSON.stringify({
        chunks: chunks.slice(-2 * most),
        steps: steps.slice(-most),
        latencyMs,
        total: steps.length,
      });
    },
    [name, count] as const,
  );
  const { chunks, steps, latencyMs, total }: Tape & { total: number } = JSON.parse(text);
  const timed = steps.map((step, index): [number, number[]] => {
    const recorded = (total - steps.length + index + 1) * STEP_MS;
    const nearby = chunks.filter(([, end]) => Math.abs(end - recorded) < CLOCK_WINDOW_MS);
    const recent = steps.slice(Math.max(index + 1 - SMOOTHED_STEPS, 0), index + 1);
    const smoothed = step.map((_, part) => Math.sqrt(mean(recent.map((each) => (each[part] ?? 0) ** 2))));
    return [Math.round((recorded + Math.min(...nearby.map(([cameAt, end]) => cameAt - end))) / STEP_MS), smoothed];
  });
  return { steps: new Map(timed), latencyMs };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / (values.length || 1);

function correlation(pairs: [number, number][]): number {
  const [meanX, meanY] = [mean(pairs.map(([x]) => x)), mean(pairs.map(([, y]) => y))];
  const spread = Math.sqrt(mean(pairs.map(([x]) => (x - meanX) ** 2)) * mean(pairs.map(([, y]) => (y - meanY) ** 2)));
  return spread > 0 ? mean(pairs.map(([x, y]) => (x - meanX) * (y - meanY))) / spread : 0;
}

/** Of the last `seconds` that the listener has played. Both pages must have had `eavesdrop`. */
export async function compare(speaker: Page, listener: Page, seconds: number): Promise<Match> {
  const played = await readTape(listener, 'played', seconds);
  const said = await readTape(speaker, 'said', seconds + MAX_DELAY_MS / 1000 + 1);
  const heard = [...played.steps];
  const likenessAt = (delay: number): number => {
    const pairs = heard.flatMap(([time, step]) => {
      const source = said.steps.get(time - delay);
      return source ? [{ source, step }] : [];
    });
    if (pairs.length < heard.length / 2) return 0;
    return mean(
      [0, 1, 2].map((band) => correlation(pairs.map(({ source, step }) => [source[band] ?? 0, step[band] ?? 0]))),
    );
  };
  const likenesses = Array.from({ length: MAX_DELAY_MS / STEP_MS }, (_, delay) => likenessAt(delay));
  const likeness = Math.max(...likenesses);
  const ear = (part: number): number => Math.sqrt(mean(heard.map(([, step]) => (step[part] ?? 0) ** 2)));
  return {
    delayMs: likenesses.indexOf(likeness) * STEP_MS,
    devicesMs: said.latencyMs + played.latencyMs,
    likeness,
    left: ear(3),
    right: ear(4),
  };
}
