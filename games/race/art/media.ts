// Run this to rewrite ../sounds: ./dw exec node games/race/art/media.ts

import { type Media, writeMedia } from '../../darkwind/art/media-files.ts';
import { INSTRUMENTS, type Samples, tune } from '../../darkwind/art/synthesis.ts';

const { drum, harp, marimba } = INSTRUMENTS;

function calypso(): Samples {
  const melody = `C5 . E5 G5 . E5 G5 . | A5 . . F5 . A5 . . | G5 . D5 B4 . D5 F5 . | E5 . . C5 . . . . |
    C5 . E5 G5 . E5 C6 . | A5 . . F5 . C6 A5 . | B5 . G5 D5 . F5 D5 . | C5 . . C5 . . . . |
    E5 E5 . E5 . G5 E5 . | F5 F5 . F5 . A5 F5 . | D5 D5 . G5 . B5 G5 . | E5 . G5 . C6 . . . |
    C6 . G5 E5 . G5 E5 . | F5 . A5 C6 . A5 F5 . | G5 . F5 D5 . B4 D5 . | C5 . . C5 . . . .`;
  const bass = 'C3 . . G3 . . C3 . | F3 . . C4 . . F3 . | G3 . . D3 . . G3 . | C3 . . G3 . . E3 .';
  return tune(0.24, [marimba, 1, melody], [harp, 0.4, bass], [drum, 0.6, 'C2 . . G2 C2 . G2 .']);
}

export const MEDIA: Media = { images: {}, sounds: { 'sounds/calypso.mp3': calypso } };

if (import.meta.main) writeMedia(new URL('../world.json', import.meta.url), MEDIA);
