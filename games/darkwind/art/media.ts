// Run this to rewrite ../images and ../sounds: ./dw exec node games/darkwind/art/media.ts

import { type Media, writeMedia } from './media-files.ts';
import { mix, noise, type Pixel, rgb, rough, smoothstep } from './painting.ts';
import { INSTRUMENTS, rustle, type Samples, tune } from './synthesis.ts';

/** In few greys, which the lawn's colour multiplies, since a first visit downloads it. */
function sward(u: number, v: number): Pixel {
  const shade = 0.55 * rough(u, v, 4, 3) + 0.45 * noise(u, v, 64);
  return [0.7 + Math.round(shade * 10) * 0.035];
}

function sprigs(u: number, v: number): Pixel {
  const stripe = smoothstep(Math.abs(Math.sin(2 * Math.PI * u)), 0.1, 0.16);
  const [x, y] = [((2 * u) % 1) - 0.5, ((2 * v + Math.floor(2 * u) / 2) % 1) - 0.5];
  const petal = Math.hypot(x, y) - 0.08 - 0.07 * Math.abs(Math.cos(2 * Math.atan2(y, x)));
  return mix(rgb(0xc08f7c), mix(rgb(0xcfc6a0), rgb(0xeadbbd), stripe), smoothstep(petal, -0.015, 0.015));
}

/** The beacon across the mere, as it was before the darkwind. */
function seascape(u: number, v: number): Pixel {
  const sky = mix(rgb(0x27357a), rgb(0xf0a880), v / 0.62 + 0.3 * (rough(u, 3 * v, 3, 3) - 0.5));
  const beam = Math.exp(-((v - 0.27) ** 2) / (0.0002 + 0.03 * (u - 0.66) ** 2) - 3 * Math.abs(u - 0.66));
  const isLand = v > 0.54 + 1.6 * (u - 0.68) ** 2 || (v > 0.3 && Math.abs(u - 0.66) < 0.012 + 0.05 * (v - 0.3));
  const glitter = noise(u, v, 12, 60) * Math.exp(-150 * (u - 0.66) ** 2);
  if (v > 0.62) return mix(mix(rgb(0x8a6f8c), rgb(0x18244e), 3 * (v - 0.62)), rgb(0xffd090), glitter);
  return isLand ? rgb(0x1c1a2c) : mix(sky, rgb(0xffeebb), beam);
}

function lullaby(): Samples {
  const melody = `E5 . G5 A5 . G5 | E5 . D5 C5 . . | D5 . E5 G5 . E5 | D5 . . . . . | E5 . G5 A5 . C6 | B5 . G5 E5 . . |
    F5 . E5 D5 . B4 | C5 . . . . . | A5 . C6 B5 . A5 | G5 . E5 C5 . . | F5 . A5 G5 . E5 | D5 . . . . G4 |
    E5 . G5 A5 . G5 | C6 . G5 E5 . . | D5 . F5 E5 . D5 | C5 . . . . .`;
  const bass =
    'C4 . . G4 . . | A3 . . E4 . . | F3 . . C4 . . | G3 . . D4 . . | C4 . . G4 . . | E4 . . G4 . . | F3 . . G3 . . | C4 . . G3 . .';
  return tune(0.36, [INSTRUMENTS.musicBox, 1, melody], [INSTRUMENTS.musicBox, 0.5, bass]);
}

/** One breath in and one out. */
function purr(): Samples {
  return rustle(
    2.4,
    0.03,
    (seconds) => Math.abs(Math.sin((Math.PI * seconds) / 1.2)) * Math.sin(Math.PI * 25 * seconds) ** 4,
  );
}

export const MEDIA: Media = {
  images: {
    'images/sward.png': { width: 128, height: 128, at: sward },
    'images/sprigs.png': { width: 128, height: 128, at: sprigs },
    'images/seascape.png': { width: 384, height: 256, at: seascape },
  },
  sounds: { 'sounds/lullaby.mp3': lullaby, 'sounds/purr.mp3': purr },
};

if (import.meta.main) writeMedia(new URL('../world.json', import.meta.url), MEDIA);
