// The arches of a course, and what stands in the lobby.

import type { Document } from '@gltf-transform/core';
// biome-ignore format: one line
import { around, box, cycle, drum, ellipsoid, lathe, paired, place, polygon, type Shape, times, twoSided } from '../../darkwind/art/shapes.ts';
import { checkers, disc, patch } from './ground.ts';
import { model } from './model.ts';
import { CHALK, GOLD, INK, NEON, PINK, SAND, STEEL, WHITE, YELLOW } from './palette.ts';

/** Pale, so that a script can tint it. */
export function arch(): Document {
  const segments = times(13, (index) =>
    place(box([0, 4.4, 0], [1.2, 0.55, 0.55], cycle([WHITE, 0xb4b4c4], index)), [0, 0.5, 0], [0, 0, index * 15 - 90]),
  );
  return model([...segments, paired(drum([4.4, 0, 0], 0.55, 0.5, 8, STEEL)), patch(0, 0.02, 0, 8, 0.4, WHITE)]);
}

function gantry(colors: readonly number[]): Document {
  const banner = twoSided(place(checkers(9, 1.2, 0.6, colors), [0, 5, 0], [90, 0, 0]));
  // biome-ignore format: one outline a line
  const pennant = twoSided(polygon([[4.6, 6.2, 0], [6, 6.6, 0], [4.6, 7, 0]], PINK));
  const pole = [drum([4.6, 0, 0], 0.28, 5.8, 8, WHITE), drum([4.6, 5.8, 0], 0.06, 1.3, 5, WHITE), pennant];
  return model([banner, paired(pole.flat()), checkers(9, 1.2, 0.6, colors, 0.02)]);
}

export const startLine = (): Document => gantry([WHITE, 0xb4b4c4]);
export const finishLine = (): Document => gantry([WHITE, INK]);

/** It marks a short cut. */
export function bolt(): Document {
  // biome-ignore format: one outline a line
  const half = polygon([[0.3, 0.8, 0], [-0.45, -0.12, 0], [0.08, -0.12, 0]], NEON.blue);
  return model([twoSided([...half, ...place(half, [0, 0, 0], [0, 0, 180])])]);
}

export function sandbank(): Document {
  return model(disc(SAND, 16, 24, 7));
}

/** The winner's step is 1.2 m high, and the others 0.8 m and 0.4 m. */
export function podium(): Document {
  const step = (x: number, height: number, color: number): Shape => [
    ...box([x, height / 2 - 0.05, 0], [2, height - 0.1, 2], 0x2a4a9a),
    ...box([x, height - 0.05, 0], [2, 0.1, 2], color),
  ];
  return model([step(0, 1.2, GOLD), step(-2, 0.8, CHALK), step(2, 0.4, 0xd08040)]);
}

export function trophy(): Document {
  // biome-ignore format: one profile a line
  const cup = lathe([[0.55, 0.5], [0.14, 0.7], [0.12, 1.2], [0.6, 1.55], [0.8, 2.4], [0.7, 2.4], [0, 1.6]], 10, (_, column) =>
    cycle([GOLD, 0xffb010], column));
  const handle = times(5, (index) =>
    place(box([0.36, 0, 0], [0.1, 0.32, 0.12], GOLD), [0.72, 1.9, 0], [0, 0, index * 42 - 95]),
  );
  return model([drum([0, 0, 0], 0.8, 0.5, 8, INK, 0.7), cup, paired(handle.flat())]);
}

/** Pale, so that a script can tint it. */
export function medal(): Document {
  // biome-ignore format: one profile a line
  const [coin, point] = [
    lathe([[0, -0.06], [0.6, -0.06], [0.62, -0.1], [0.75, -0.1], [0.75, 0.1], [0.62, 0.1], [0.6, 0.06], [0, 0.06]], 14, (row) =>
      row % 6 === 0 ? 0xc0c0c0 : WHITE),
    polygon([[0, 0.11, 0], [0.13, 0.07, -0.18], [0, 0.07, -0.52], [-0.13, 0.07, -0.18]], WHITE),
  ];
  const star = around(5, point);
  return model([coin, star, place(star, [0, 0, 0], [0, 0, 180])].map((shape) => place(shape, [0, 0, 0], [90, 0, 0])));
}

/** The wild card's sign. */
export function die(): Document {
  const pips = (count: number): Shape =>
    times(count, (pip) => {
      const offset = count === 1 ? 0 : (pip / (count - 1) - 0.5) * 0.56;
      return ellipsoid([offset, offset, 0.5], [0.11, 0.11, 0.03], 6, WHITE);
    }).flat();
  const sides = times(4, (side) => place(pips(1 + (side % 3)), [0, 0, 0], [0, side * 90, 0]));
  const ends = [90, -90].map((angle) => place(pips(2), [0, 0, 0], [angle, 0, 0]));
  return model(
    [box([0, 0, 0], [1, 1, 1], PINK), ...sides, ...ends].map((shape) => place(shape, [0, 0, 0], [30, 0, 35])),
  );
}

/** A frame round the pad on which runners enter a race. */
export function booth(): Document {
  const bunting = times(7, (flag) => {
    const x = flag / 2 - 1.75;
    // biome-ignore format: one outline a line
    return twoSided(polygon([[x, 3.3, 0], [x + 0.25, 2.8, 0], [x + 0.5, 3.3, 0]], cycle([PINK, YELLOW, 0x1f8fff], flag)));
  });
  const post = times(6, (band) => drum([1.9, band * 0.55, 0], 0.14, 0.55, 6, cycle([WHITE, 0xe8452c], band)));
  return model([paired(post.flat()), box([0, 3.38, 0], [4.2, 0.16, 0.3], WHITE), ...bunting]);
}
