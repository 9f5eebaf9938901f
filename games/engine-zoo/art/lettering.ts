// The exhibits' labels, as geometry.

import type { Document } from '@gltf-transform/core';
import { type BufferGeometry, PlaneGeometry } from 'three';
import { Sculpture } from './solids.ts';

/** Five rows of five dots, from the top. */
const GLYPHS: Readonly<Record<string, string>> = {
  A: '.###. #...# ##### #...# #...#',
  C: '.#### #.... #.... #.... .####',
  D: '####. #...# #...# #...# ####.',
  E: '##### #.... ####. #.... #####',
  F: '##### #.... ####. #.... #....',
  G: '.#### #.... #..## #...# .####',
  H: '#...# #...# ##### #...# #...#',
  I: '.###. ..#.. ..#.. ..#.. .###.',
  L: '#.... #.... #.... #.... #####',
  M: '#...# ##.## #.#.# #...# #...#',
  N: '#...# ##..# #.#.# #..## #...#',
  O: '.###. #...# #...# #...# .###.',
  P: '####. #...# ####. #.... #....',
  R: '####. #...# ####. #..#. #...#',
  S: '.#### #.... .###. ....# ####.',
  T: '##### ..#.. ..#.. ..#.. ..#..',
  Y: '#...# .#.#. ..#.. ..#.. ..#..',
};
const DOT = 0.2;
const DOTS_PER_LETTER = 6;

function strokesOf(letter: string): BufferGeometry[] {
  const glyph = GLYPHS[letter];
  if (!glyph) throw new Error(`there is no glyph for "${letter}"`);
  return glyph
    .split(' ')
    .flatMap((row, y) =>
      [...row.matchAll(/#+/g)].map(({ index, 0: run }) =>
        new PlaneGeometry(run.length * DOT, DOT).translate((index + run.length / 2) * DOT, (2 - y) * DOT, 0),
      ),
    );
}

/** A word 1 m tall, centred on the origin and facing +Z. */
export function lettering(word: string): Document {
  const left = (-(word.length * DOTS_PER_LETTER - 1) * DOT) / 2;
  const strokes = [...word.toUpperCase()].flatMap((letter, index) =>
    strokesOf(letter).map((stroke) => stroke.translate(left + index * DOTS_PER_LETTER * DOT, 0, 0)),
  );
  const model = new Sculpture();
  model.addSolid(model.addNode(word, [0, 0, 0]), { name: 'letters', color: 0xffffff, glows: true }, strokes);
  return model.document;
}
