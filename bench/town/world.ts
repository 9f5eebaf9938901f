// A town: the kit's models, placed at random on a grid.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Dice } from '../../games/darkwind/art/scenery/dice.ts';
import type { Triple } from '../../games/darkwind/art/shapes.ts';
import type { KitModel } from './kit.ts';

export const GRID_METRES = 6;
export const FOG = { near: 120, far: 500 };
export const SUN: Triple = [0.5, 0.62, 0.35];
const LAMP_COLORS = ['#ffb060', '#ffd9a0', '#ff9050', '#a8c8ff'];
const NIGHT = {
  sky: '#060a18',
  horizon: '#101828',
  fog: FOG,
  ambient: { sky: '#5068a0', ground: '#202028', intensity: 0.12 },
  sun: { direction: SUN, color: '#90a8ff', intensity: 0.12 },
};

export interface TownObject {
  id: string;
  model?: string;
  position: Triple;
  rotation?: Triple;
  [key: string]: unknown;
}

export interface Town {
  models: { id: string; file: string }[];
  places: [{ objects: TownObject[]; [key: string]: unknown }];
  [key: string]: unknown;
}

/** Each stands at a crossing of alleys, outward from the spawn's. */
function lampsOf(count: number): TownObject[] {
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, index) => {
    const [column, row] = [(index % side) - (side >> 1), Math.floor(index / side) - (side >> 1)];
    const color = LAMP_COLORS[(index + row + side) % LAMP_COLORS.length];
    return {
      id: `lamp-${index}`,
      shape: 'sphere',
      position: [2 * GRID_METRES * column, 3.2, 2 * GRID_METRES * row],
      scale: 0.25,
      material: { emissive: color, emissiveIntensity: 6 },
      light: { color, intensity: 22, range: 11 },
    };
  });
}

/** It has so many objects in all. With lamps, it is night. The spawn is in an alley, at the origin. */
export function townOf(kit: readonly KitModel[], objects: number, lamps = 0): Town {
  const dice = new Dice();
  const count = objects - lamps - 1;
  const side = 2 * Math.ceil(Math.sqrt(count) / 2);
  const along = (step: number): number => GRID_METRES * (step - side / 2 + 0.5);
  const placed = Array.from(
    { length: count },
    (_, index): TownObject => ({
      id: `o${index}`,
      model: dice.pick(kit).id,
      position: [along(index % side), 0, along(Math.floor(index / side))],
      rotation: [0, dice.pick([0, 90, 180, 270]), 0],
    }),
  );
  const width = GRID_METRES * side;
  const ground = {
    id: 'ground',
    shape: 'box',
    position: [0, -0.5, 0] as const,
    scale: [width, 1, width],
    material: { color: '#8a9468' },
  };
  return {
    format: 1,
    id: 'town',
    title: 'The town',
    release: '1',
    entry: 'town',
    models: kit.map(({ id }) => ({ id, file: `models/${id}.glb` })),
    places: [
      {
        id: 'town',
        environment: lamps > 0 ? NIGHT : { fog: FOG, sun: { direction: SUN } },
        objects: [ground, ...placed, ...lampsOf(lamps)],
      },
    ],
  };
}

/** Gives the world file's path. */
export function writeTown(folder: string, town: Town, kit: readonly KitModel[]): string {
  mkdirSync(join(folder, 'models'), { recursive: true });
  for (const { id, glb } of kit) writeFileSync(join(folder, 'models', `${id}.glb`), glb);
  const file = join(folder, 'world.json');
  writeFileSync(file, JSON.stringify(town));
  return file;
}
