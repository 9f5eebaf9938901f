// Writes a game's images, heightmaps and sounds beside its world file.

import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { clamp, type Painting } from './painting.ts';
import { SAMPLE_RATE, type Samples } from './synthesis.ts';

/** By their paths from the world file. */
export interface Media {
  images: Record<string, Painting>;
  sounds: Record<string, () => Samples>;
}

export function encodePng({ width, height, bits = 8, at }: Painting): Buffer {
  const pixelAt = (index: number): number[] =>
    at(((index % width) + 0.5) / width, (Math.floor(index / width) + 0.5) / height);
  const levels = Array.from({ length: width * height }, (_, index) => pixelAt(index))
    .flat()
    .map((channel) => Math.round(clamp(channel, 0, 1) * (2 ** bits - 1)));
  const data = Buffer.from((bits === 8 ? Uint8Array : Uint16Array).from(levels).buffer);
  const colorType = ({ 1: 0, 3: 2, 4: 6 } as const)[pixelAt(0).length];
  const format = { colorType, inputColorType: colorType, inputHasAlpha: colorType === 6, bitDepth: bits };
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), format);
}

/** In the format that its extension names. */
function writeSound(file: string, samples: Samples): void {
  // Sun's is the simplest that libsndfile reads: a header, and big-endian floats.
  const header = Uint32Array.of(0x2e736e64, 24, samples.byteLength, 6, SAMPLE_RATE, 1);
  const plain = `${file}.au`;
  writeFileSync(plain, Buffer.concat([header, samples].map(({ buffer }) => Buffer.from(buffer))).swap32());
  execFileSync('sndfile-convert', [plain, file]);
  rmSync(plain);
}

export function writeMedia(world: URL, { images, sounds }: Media): void {
  const pathOf = (file: string): string => {
    const path = fileURLToPath(new URL(file, world));
    mkdirSync(dirname(path), { recursive: true });
    return path;
  };
  for (const [file, painting] of Object.entries(images)) writeFileSync(pathOf(file), encodePng(painting));
  for (const [file, make] of Object.entries(sounds)) writeSound(pathOf(file), make());
}
