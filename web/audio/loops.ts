// Sounds that go on. Their lengths differ, so that together they do not repeat for a long time.

import { bubble } from './one-shots.ts';
import { glide, type Recipe, tone, type Waveform } from './waveform.ts';

/** Noise without a pause, in waves that differ in strength and pitch. */
function waves(waveform: Waveform, count: number, level: number, hertz: number, focus: number): void {
  const apart = waveform.seconds / count;
  for (let index = 0; index < count; index++) {
    const pitch = glide(hertz * waveform.random(0.7, 1.4), hertz * waveform.random(0.7, 1.4), 2 * apart);
    waveform.swell(index * apart, 2 * apart, level * waveform.random(0.4, 1), waveform.noise(pitch, focus));
  }
}

function scatter(waveform: Waveform, perSecond: number, sound: (at: number) => void): void {
  for (let count = 0; count < perSecond * waveform.seconds; count++) sound(waveform.random(0, waveform.seconds));
}

function cricket(waveform: Waveform, hertz: number, chirps: number, level: number): void {
  for (let chirp = 0; chirp < chirps; chirp++) {
    if (waveform.random() < 0.2) continue;
    const at = ((chirp + waveform.random(0, 0.15)) * waveform.seconds) / chirps;
    for (let pulse = 0; pulse < 3; pulse++) waveform.swell(at + pulse * 0.036, 0.024, level, tone(hertz));
  }
}

export const LOOPS: Record<string, Recipe> = {
  water: {
    seconds: 7,
    peak: 0.4,
    record(waveform) {
      waves(waveform, 5, 0.16, 420, 2);
      waves(waveform, 9, 0.04, 1400, 2);
      scatter(waveform, 16, (at) => bubble(waveform, at, waveform.random(0.2, 0.8) ** 2));
    },
  },
  fire: {
    seconds: 6,
    peak: 0.45,
    record(waveform) {
      waves(waveform, 14, 0.22, 130, 1.5);
      scatter(waveform, 12, (at) =>
        waveform.strike(
          at,
          waveform.random(0.008, 0.035),
          waveform.random() ** 3,
          waveform.noise(waveform.random(900, 3600), 2),
        ),
      );
    },
  },
  wind: {
    seconds: 11,
    peak: 0.35,
    record(waveform) {
      waves(waveform, 3, 1, 260, 2.5);
      waves(waveform, 4, 0.35, 620, 12);
    },
  },
  insects: {
    seconds: 9,
    peak: 0.09,
    record(waveform) {
      cricket(waveform, 3900, 14, 1);
      cricket(waveform, 4350, 17, 0.5);
      cricket(waveform, 3500, 11, 0.35);
    },
  },
  hum: {
    seconds: 4,
    peak: 0.22,
    record(waveform) {
      // Each makes whole turns in the loop. Those half a hertz apart beat slowly.
      const partials = [
        [73.5, 1],
        [147, 0.7],
        [147.5, 0.3],
        [220, 0.35],
        [220.25, 0.15],
        [294, 0.15],
      ] as const;
      for (const [hertz, level] of partials) {
        const signal = tone(hertz);
        waveform.add(0, waveform.seconds, (seconds) => level * signal(seconds));
      }
    },
  },
};
