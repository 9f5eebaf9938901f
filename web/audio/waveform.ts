// Sounds are made as plain samples, once each, so that playing one costs a single node.

/** That of most recordings and devices, so that least is resampled. */
export const SAMPLE_RATE = 48_000;
const TURN = 2 * Math.PI;
/** A decay ends at e^-7, or 60 dB down. */
const DECAY_SPAN = 7;
/** Tuning a filter costs more than running it. */
const SAMPLES_PER_TUNING = 64;

/** A sample for each time in seconds. It is asked once for each, in order, so it may keep state. */
export type Signal = (seconds: number) => number;
type Pitch = number | Signal;

const hertzOf = (pitch: Pitch, seconds: number): number => (typeof pitch === 'number' ? pitch : pitch(seconds));

export function tone(pitch: Pitch): Signal {
  let phase = 0;
  return (seconds) => {
    phase += (TURN * hertzOf(pitch, seconds)) / SAMPLE_RATE;
    return Math.sin(phase);
  };
}

export function glide(fromHz: number, toHz: number, overSeconds: number): Signal {
  return (seconds) => fromHz * (toHz / fromHz) ** Math.min(seconds / overSeconds, 1);
}

export class Waveform {
  readonly seconds: number;
  readonly #samples: Float32Array<ArrayBuffer>;
  #seed = 1;

  constructor(seconds: number) {
    this.seconds = seconds;
    this.#samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  }

  /** Seeded, so that a sound is the same for everyone. */
  random(min = 0, max = 1): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return min + (this.#seed / 2 ** 32) * (max - min);
  }

  /** Noise around a pitch, through a state-variable filter. At a `focus` of 1 it is broad; at 10 it whistles. */
  noise(pitch: Pitch, focus = 1): Signal {
    let [low, band, gain, count] = [0, 0, 0, 0];
    return (seconds) => {
      if (count++ % SAMPLES_PER_TUNING === 0) gain = Math.tan((Math.PI * hertzOf(pitch, seconds)) / SAMPLE_RATE);
      const passed = (band + gain * (this.random(-1, 1) - low)) / (1 + gain * (gain + 1 / focus));
      low += 2 * gain * passed;
      band = 2 * passed - band;
      // A narrow or low band holds less of the noise's power, which this makes up for.
      return passed / Math.sqrt(gain * focus);
    };
  }

  /** Begins at once, but without a click, and dies away. */
  strike(at: number, seconds: number, level: number, signal: Signal): void {
    const attackSeconds = Math.min(seconds / 20, 0.004);
    this.add(
      at,
      seconds,
      (t) => level * Math.min(t / attackSeconds, 1) * Math.exp((-DECAY_SPAN * t) / seconds) * signal(t),
    );
  }

  /** Rises and falls. Two noises that overlap by half add up to a steady one. */
  swell(at: number, seconds: number, level: number, signal: Signal): void {
    this.add(at, seconds, (t) => level * Math.sin((Math.PI * t) / seconds) * signal(t));
  }

  /** What runs off the end comes in at the start, so a loop has no seam. */
  add(at: number, seconds: number, signal: Signal): void {
    const samples = this.#samples;
    const first = Math.round(at * SAMPLE_RATE);
    for (let step = 0; step < Math.round(seconds * SAMPLE_RATE); step++) {
      const index = (first + step) % samples.length;
      samples[index] = (samples[index] ?? 0) + signal(step / SAMPLE_RATE);
    }
  }

  scaledTo(peak: number): Float32Array<ArrayBuffer> {
    const scale = peak / this.#samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    return this.#samples.map((sample) => sample * scale);
  }
}

export interface Recipe {
  seconds: number;
  /** Of the finished sound, from 0 to 1. It sets the balance between sounds. */
  peak: number;
  record(waveform: Waveform): void;
}

export function render({ seconds, peak, record }: Recipe): Float32Array<ArrayBuffer> {
  const waveform = new Waveform(seconds);
  record(waveform);
  return waveform.scaledTo(peak);
}
