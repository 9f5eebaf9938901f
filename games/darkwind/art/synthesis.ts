// Sounds as samples, in one channel.

import { hash } from './painting.ts';

export const SAMPLE_RATE = 22_050;
const TURN = 2 * Math.PI;
const SEMITONES = 'C D EF G A B';

export type Samples = Float32Array;

/** The loudness at so many seconds after a note of this pitch, in Hz, was struck. */
export type Instrument = (seconds: number, pitch: number) => number;

/** Overtones as a multiple of the pitch and a loudness. Higher ones die sooner. */
function struck(ring: number, overtones: [number, number][], attack = 0.004): Instrument {
  return (seconds, pitch) =>
    Math.min(seconds / attack, 1) *
    overtones.reduce(
      (sum, [multiple, loudness]) =>
        sum +
        loudness * Math.sin(TURN * pitch * multiple * seconds) * Math.exp((-seconds * Math.sqrt(multiple)) / ring),
      0,
    );
}

// biome-ignore format: one instrument a line
export const INSTRUMENTS = {
  musicBox: struck(0.8, [[1, 1], [4.1, 0.2], [6.3, 0.06]]),
  marimba: struck(0.22, [[1, 1], [3.9, 0.35]]),
  harp: struck(0.7, [[1, 1], [2, 0.45], [3, 0.25], [4, 0.1]]),
  drone: struck(1.1, [[1, 1], [1.004, 0.7], [2, 0.5], [3.01, 0.3], [5, 0.1]], 0.8),
  drum: (seconds, pitch) => Math.sin(TURN * pitch * (seconds + 0.04 * (1 - Math.exp(-30 * seconds)))) * Math.exp(-9 * seconds),
} satisfies Record<string, Instrument>;

/** "A4" is 440 Hz, and "F#3" and "Bb2" are notes too. */
function pitchOf(note: string): number {
  const semitone = SEMITONES.indexOf(note.charAt(0)) + Number(note[1] === '#') - Number(note[1] === 'b');
  return 440 * 2 ** (Number(note.slice(-1)) - 4 + (semitone - 9) / 12);
}

function normalized(samples: Samples): Samples {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (0.8 * sample) / peak);
}

/** One note or "." for each beat. A shorter part repeats. */
export type Part = [instrument: Instrument, loudness: number, score: string];

/** What still rings at its end is heard at its start, so it loops. */
export function tune(beatSeconds: number, ...parts: Part[]): Samples {
  const RING_SAMPLES = 6 * SAMPLE_RATE;
  const scores = parts.map(([, , score]) => score.split(/[\s|]+/).filter(Boolean));
  const beats = Math.max(...scores.map(({ length }) => length));
  const samples = new Float32Array(Math.round(beats * beatSeconds * SAMPLE_RATE));
  for (const [index, [instrument, loudness]] of parts.entries()) {
    for (let beat = 0; beat < beats; beat++) {
      const note = scores[index]?.[beat % (scores[index]?.length ?? 1)] ?? '.';
      if (note === '.') continue;
      const [start, pitch] = [Math.round(beat * beatSeconds * SAMPLE_RATE), pitchOf(note)];
      for (let step = 0; step < RING_SAMPLES; step++) {
        const at = (start + step) % samples.length;
        samples[at] = (samples[at] ?? 0) + loudness * instrument(step / SAMPLE_RATE, pitch);
      }
    }
  }
  return normalized(samples);
}

/** Noise whose loudness follows `shape`. A `brightness` near 0 is a rumble, and 1 a hiss. */
export function rustle(seconds: number, brightness: number, shape: (seconds: number) => number): Samples {
  let level = 0;
  const next = (_: unknown, step: number): number => {
    level += brightness * (2 * hash(step, 0) - 1 - level);
    return level * shape(step / SAMPLE_RATE);
  };
  return normalized(Float32Array.from({ length: Math.round(seconds * SAMPLE_RATE) }, next));
}
