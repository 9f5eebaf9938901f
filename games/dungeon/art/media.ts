// Run this to rewrite ../sounds: ./dw exec node games/dungeon/art/media.ts

import { type Media, writeMedia } from '../../darkwind/art/media-files.ts';
import { INSTRUMENTS, type Samples, tune } from '../../darkwind/art/synthesis.ts';

const { drone, drum, harp } = INSTRUMENTS;

function depths(): Samples {
  const melody = `D4 . . . F4 . E4 . | . . . . A3 . . . | Bb3 . . . D4 . C4 . | . . . . . . . . |
    D4 . . . A4 . G4 . | . . F4 . E4 . . . | G3 . . . Bb3 . A3 . | . . . . C#4 . . .`;
  const ground = 'D2 . . . A2 . . . | D2 . . . A2 . . . | G2 . . . Bb2 . . . | A2 . . . E2 . . .';
  return tune(0.55, [harp, 0.5, melody], [drone, 1, ground]);
}

function kingsWrath(): Samples {
  const riff = `D3 D3 A3 D3 Bb3 D3 A3 F3 | D3 D3 A3 D3 C4 D3 Bb3 A3 | G3 G3 D4 G3 Eb4 G3 D4 Bb3 | A3 A3 E4 A3 F4 E4 C#4 A3 |
    D3 D3 A3 D3 Bb3 D3 A3 F3 | D3 D3 D4 D3 F4 D3 E4 D4 | Bb3 Bb3 F4 Bb3 G4 F4 E4 D4 | A3 A3 E4 A3 A4 G4 E4 C#4`;
  return tune(0.2, [harp, 0.4, riff], [drum, 1, 'D2 . . D2 . . A1 . | D2 . . D2 . D2 A1 A1']);
}

export const MEDIA: Media = {
  images: {},
  sounds: { 'sounds/depths.mp3': depths, 'sounds/kings-wrath.mp3': kingsWrath },
};

if (import.meta.main) writeMedia(new URL('../world.json', import.meta.url), MEDIA);
