// The crowd's world: a walled square strewn with boxes.

import { resolve } from 'node:path';
import { Dice } from '../../games/darkwind/art/scenery/dice.ts';

export const CROWD_WORLD = resolve(import.meta.dirname, 'world.json');
export const SIDE_METRES = 60;
export const BOXES = 200;

const WALL_HEIGHT_METRES = 4;
/** Kept clear around the spawn. */
const CLEARING_METRES = 4;

export type Triple = [x: number, y: number, z: number];

export interface Box {
  id: string;
  shape: 'box';
  position: Triple;
  /** Only ever about the vertical. */
  rotation?: Triple;
  scale: Triple;
}

export const centimetres = (metres: number): number => Math.round(metres * 100) / 100;

/** Four walls around a square with this centre. */
export function walls([x, y, z]: Triple, side: number, height: number): Box[] {
  const reach = side / 2 + 0.5;
  return [-reach, reach].flatMap((offset, index): Box[] => [
    { id: `wall-x${index}`, shape: 'box', position: [x + offset, y, z], scale: [1, 2 * height, side + 2] },
    { id: `wall-z${index}`, shape: 'box', position: [x, y, z + offset], scale: [side + 2, 2 * height, 1] },
  ]);
}

/** From kerbs, which are stepped on, to walls. More boxes are narrower, so that as much ground stays open. */
function scatter(count: number): Box[] {
  const dice = new Dice();
  const width = (): number => centimetres(dice.between(0.5, 2) * Math.sqrt(BOXES / count));
  const coordinate = (): number => centimetres(dice.between(-SIDE_METRES / 2, SIDE_METRES / 2));
  const boxes: Box[] = [];
  while (boxes.length < count) {
    const [x, z, height] = [coordinate(), coordinate(), centimetres(dice.between(0.2, 2))];
    if (Math.hypot(x, z) < CLEARING_METRES) continue;
    boxes.push({
      id: `box-${boxes.length}`,
      shape: 'box',
      position: [x, height / 2, z],
      rotation: [0, Math.round(dice.between(0, 90)), 0],
      scale: [width(), height, width()],
    });
  }
  return boxes;
}

export function crowdObjects(boxes = BOXES): Box[] {
  const floor: Box = { id: 'floor', shape: 'box', position: [0, -0.5, 0], scale: [SIDE_METRES, 1, SIDE_METRES] };
  return [floor, ...walls([0, 0, 0], SIDE_METRES, WALL_HEIGHT_METRES), ...scatter(boxes)];
}

/** With an object on each line. `more` has further keys of the world, and of its one place. */
export function worldFile(id: string, title: string, objects: object[], more = { world: {}, place: {} }): string {
  const world = { format: 1, id, title, release: '1', entry: 'square', ...more.world };
  const unclosed = (keys: object): string => JSON.stringify(keys).slice(0, -1);
  const lines = objects.map((object) => `  ${JSON.stringify(object)}`).join(',\n');
  return `${unclosed(world)},"places":[${unclosed({ id: 'square', ...more.place })},"objects":[\n${lines}\n]}]}\n`;
}

export function crowdWorld(boxes = BOXES): string {
  return worldFile('crowd', 'The crowd', crowdObjects(boxes));
}
