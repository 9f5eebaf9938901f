// Run this to rewrite ../images, ../heightmaps and ../sounds: ./dw exec node games/engine-zoo/art/media.ts

import { type Media, writeMedia } from '../../darkwind/art/media-files.ts';
import {
  bumps,
  hash,
  mix,
  noise,
  type Painting,
  type Pixel,
  rgb,
  rough,
  smoothstep,
} from '../../darkwind/art/painting.ts';
import { INSTRUMENTS, rustle, type Samples, tune } from '../../darkwind/art/synthesis.ts';

type Paint = Painting['at'];

const square = (side: number, at: Paint): Painting => ({ width: side, height: side, at });

const turf: Paint = (u, v) => mix(rgb(0x4c7a34), rgb(0x93b558), 0.5 * rough(u, v, 4, 3) + 0.5 * noise(u, v, 64));
const screeRelief = (u: number, v: number): number => 0.12 * Math.abs(rough(u, v, 4, 4) - 0.5);
const scree: Paint = (u, v) => mix(rgb(0x6c665e), rgb(0xb0a898), 0.2 + 22 * screeRelief(u, v));

/** From 0 at a plate's middle to 1 at its edge. There are two each way. */
const toSeam = (u: number, v: number): number =>
  Math.max(...[u, v].map((at) => Math.abs((((2 * at + 2) % 1) - 0.5) * 2)));
const seam = (u: number, v: number): number => smoothstep(toSeam(u, v), 0.88, 0.95);
const rust = (u: number, v: number): number => smoothstep(rough(u, v, 4, 4) + 0.2 * toSeam(u, v), 0.68, 0.78);
const plating: Paint = (u, v) => mix(mix(rgb(0xc8ccd4), rgb(0x8a4a28), rust(u, v)), rgb(0x181c24), seam(u, v));
/** As glTF packs them: roughness in green, and metalness in blue. */
const platingFinish: Paint = (u, v) => [1, 0.25 + 0.7 * rust(u, v), 1 - rust(u, v)];
const platingGlow: Paint = (u, v) => mix(rgb(0), rgb(0x30e0ff), smoothstep(toSeam(u, v), 0.95, 0.98));

function travelPoster(sky: [number, number], disc: number, hills: [number, number]): Painting {
  const at: Paint = (u, v) => {
    let pixel = mix(
      mix(rgb(sky[0]), rgb(sky[1]), 1.5 * v),
      rgb(disc),
      smoothstep(-Math.hypot(u - 0.62, 1.5 * (v - 0.3)), -0.165, -0.16),
    );
    for (const ridge of [0, 1, 2]) {
      const crest = 0.52 + 0.14 * ridge + 0.06 * Math.sin(7 * u + 2.4 * ridge);
      pixel = mix(pixel, mix(rgb(hills[0]), rgb(hills[1]), ridge / 2), smoothstep(v, crest, crest + 0.004));
    }
    return Math.min(u, 1 - u, 1.5 * v, 1.5 - 1.5 * v) < 0.04 ? rgb(0xf1efe8) : pixel;
  };
  return { width: 256, height: 384, at };
}

const leaf: Paint = (u, v) => [
  ...mix(rgb(0xb05018), rgb(0xf0a030), 14 * Math.abs(u - 0.5)),
  smoothstep(0.28 * Math.sin(Math.PI * v) - Math.abs(u - 0.5), 0, 0.03),
];

/** All around, with the sun behind the left shoulder of someone who faces its middle. */
function fairWeather(u: number, v: number): Pixel {
  const up = Math.cos(Math.PI * v);
  const air = mix(rgb(0xd8e8f2), rgb(0x3878d0), Math.max(up, 0) ** 0.45);
  const clouds =
    smoothstep(rough(u, 2 * v, 12, 4), 0.54, 0.72) * smoothstep(up, 0.03, 0.2) * (1 - smoothstep(up, 0.7, 0.95));
  const sun = Math.exp(-900 * ((2 * (u - 0.12)) ** 2 * 0.5 + (v - 0.27) ** 2));
  return up < 0
    ? mix(air, rgb(0x35607c), -6 * up)
    : mix(mix(air, rgb(0xf4f4f6), 0.9 * clouds), rgb(0xfffff0), 1.5 * sun);
}

/** Hills that rise from the sea, around a level green. */
const headland: Paint = (u, v) => {
  const out = 2 * Math.hypot(u - 0.5, v - 0.5);
  const hills = smoothstep(out, 0.3, 0.6) * (0.95 * smoothstep(rough(u, v, 5, 4), 0.3, 0.8) - 0.05) * (1.3 - 1.2 * v);
  return [(0.2 + 0.75 * hills) * (1 - smoothstep(out, 0.7, 1))];
};

/** Four steps, with silence between them, so that each is a take. */
function gravel(): Samples {
  const crunch = (seconds: number): number =>
    Math.exp(-28 * (seconds % 0.4)) * (0.4 + hash(Math.floor(300 * seconds), 1));
  return rustle(1.6, 0.45, crunch);
}

const { harp, marimba, musicBox } = INSTRUMENTS;
const windChimes = (): Samples => tune(0.3, [musicBox, 1, 'E6 . . B5 G6 . . . D6 . A5 . . . . E6 B5 . . .']);
const ramble = (): Samples =>
  tune(0.4, [harp, 1, 'G3 D4 G4 B4 A4 G4 | E3 B3 G4 B4 D5 B4 | C3 G3 E4 G4 C5 B4 | D3 A3 F#4 A4 G4 F#4']);
const jig = (): Samples =>
  tune(
    0.2,
    [marimba, 1, 'D5 F#5 A5 A5 F#5 D5 | E5 G5 B5 B5 G5 E5 | F#5 A5 D6 C#6 A5 E5 | D5 F#5 E5 D5 . .'],
    [harp, 0.5, 'D3 . . A3 . .'],
  );

export const MEDIA: Media = {
  images: {
    'images/turf.png': square(128, turf),
    'images/scree.png': square(128, scree),
    'images/scree-bumps.png': bumps(128, screeRelief),
    'images/plating.png': square(128, plating),
    'images/plating-bumps.png': bumps(128, (u, v) => -0.02 * seam(u, v)),
    'images/plating-finish.png': square(128, platingFinish),
    'images/plating-glow.png': square(128, platingGlow),
    'images/noon.png': travelPoster([0x4f9be8, 0xfbe8c0], 0xffc23d, [0x8fbf7a, 0x2c6a48]),
    'images/midnight.png': travelPoster([0x070b24, 0x4a4a9c], 0xe8ecff, [0x2c3468, 0x10142c]),
    'images/leaf.png': square(32, leaf),
    'images/fair-weather.png': { width: 1024, height: 512, at: fairWeather },
    'heightmaps/headland.png': { ...square(129, headland), bits: 16 },
  },
  sounds: {
    'sounds/gravel.mp3': gravel,
    'sounds/wind-chimes.mp3': windChimes,
    'sounds/ramble.mp3': ramble,
    'sounds/jig.mp3': jig,
  },
};

if (import.meta.main) writeMedia(new URL('../world.json', import.meta.url), MEDIA);
