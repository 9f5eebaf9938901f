// Run this to rewrite ../images and ../sounds: ./dw exec node games/hangout/art/media.ts

import { type Media, writeMedia } from '../../darkwind/art/media-files.ts';
import { mix, noise, type Painting, type Pixel, rgb, smoothstep } from '../../darkwind/art/painting.ts';
import { INSTRUMENTS, type Samples, tune } from '../../darkwind/art/synthesis.ts';

const { drum, harp, marimba, musicBox } = INSTRUMENTS;

/** How much of a pixel is inside a shape, from its distance outside it, in heights of the image. */
const cover = (distance: number): number => 1 - smoothstep(distance, -0.002, 0.002);

type Layer = [color: number, distance: (x: number, y: number) => number];

/** Flat shapes, each over the last, as in a screen print. X is in heights of the image, from its middle. */
function print(width: number, height: number, paper: number, layers: Layer[]): Painting {
  const at = (u: number, v: number): Pixel =>
    layers.reduce(
      (pixel, [color, distance]) => mix(pixel, rgb(color), cover(distance(((u - 0.5) * width) / height, v))),
      rgb(paper),
    );
  return { width, height, at };
}

const disc = (color: number, atX: number, atY: number, radius: number): Layer => [
  color,
  (x, y) => Math.hypot(x - atX, y - atY) - radius,
];
const below = (color: number, level: number): Layer => [color, (_, y) => level - y];
const ridge = (color: number, level: number, height: number, bumps: number): Layer => [
  color,
  (x, y) => level - height * noise(x / 2 + 0.5, level, bumps) - y,
];
const swell = (color: number, level: number, phase: number): Layer => [
  color,
  (x, y) => level + 0.02 * Math.sin(24 * x + phase) - y,
];

const dusk = (width: number, height: number): Painting =>
  print(width, height, 0x39407e, [
    below(0x8a5a8c, 0.2),
    below(0xe08a72, 0.36),
    below(0xf6bd7c, 0.5),
    disc(0xfff0c0, 0.1, 0.55, 0.15),
    ridge(0x6a4a7a, 0.72, 0.18, 9),
    ridge(0x3c3560, 0.84, 0.16, 7),
    ridge(0x1f2140, 0.97, 0.14, 5),
  ]);

const tide = (width: number, height: number): Painting =>
  print(width, height, 0x14284a, [
    disc(0xf2e4c4, -0.12, 0.24, 0.12),
    disc(0x14284a, -0.07, 0.21, 0.11),
    ...[0x2a5a82, 0x35889a, 0x62b8b0, 0xbfe6d0, 0x2a5a82].map((color, row) => swell(color, 0.52 + 0.1 * row, 2 * row)),
  ]);

const record = (width: number, height: number): Painting =>
  print(width, height, 0xe0a82e, [
    below(0xc8473c, 0.68),
    ...[0.33, 0.3, 0.295, 0.25, 0.245, 0.2, 0.195].map((radius, ring) =>
      disc(ring % 2 ? 0x55505e : 0x221f2c, 0, 0.45, radius),
    ),
    disc(0xf2e4c4, 0, 0.45, 0.11),
    disc(0x221f2c, 0, 0.45, 0.012),
  ]);

function nocturne(): Samples {
  const melody = `E5 . . G5 . B5 . . | A5 . . E5 . . . . | F5 . . A5 . C6 . . | B5 . G5 . D5 . . . |
    E5 . . G5 . D6 . . | C6 . . A5 . E5 . . | F5 . E5 . D5 . B4 . | C5 . . . . . . .`;
  const chords = 'C3 . G3 B3 E4 . B3 . | A2 . E3 G3 C4 . G3 . | D3 . A3 C4 F4 . C4 . | G2 . D3 F3 B3 . F3 .';
  return tune(0.36, [musicBox, 0.7, melody], [harp, 0.5, chords]);
}

function bossa(): Samples {
  const melody = `A4 . . C5 . . E5 . | . D5 . . A4 . . . | B4 . . D5 . . F5 . | . E5 . . B4 . . . |
    C5 . . E5 . . G5 . | . F5 . . C5 . A4 . | B4 . . A4 . . B4 . | . E5 . . . . . .`;
  const bass = 'A2 . . E3 E3 . . A2 | D3 . . A2 A2 . . D3 | G2 . . D3 D3 . . G2 | E3 . . B2 B2 . . E3';
  return tune(0.25, [marimba, 0.9, melody], [harp, 0.5, bass], [drum, 0.25, 'C2 . . G2 . . G2 .']);
}

export const MEDIA: Media = {
  images: Object.fromEntries(
    Object.entries({ dusk, tide, record }).flatMap(([name, paint]) => [
      [`images/${name}-poster.png`, paint(288, 384)],
      [`images/${name}-slide.png`, paint(640, 360)],
    ]),
  ),
  sounds: { 'sounds/nocturne.mp3': nocturne, 'sounds/bossa.mp3': bossa },
};

if (import.meta.main) writeMedia(new URL('../world.json', import.meta.url), MEDIA);
