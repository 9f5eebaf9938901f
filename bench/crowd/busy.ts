// The busy world: the crowd's square, with as much going on in it as a place can hold.

import { resolve } from 'node:path';
import { Dice } from '../../games/darkwind/art/scenery/dice.ts';
import { centimetres, crowdObjects, SIDE_METRES, type Triple, worldFile } from './world.ts';

export const BUSY_WORLD = resolve(import.meta.dirname, 'busy.json');

/** A zone's script spawns a marker at every so many visits, in place of the oldest. */
export const MARKER = { every: 10, limit: 32, size: 0.3 };
export const ZONE_SIZE: Triple = [3, 3, 3];
export const DOOR_SIZE: Triple = [1.2, 2, 0.1];
export const PLATFORM_SIZE: Triple = [2, 0.3, 2];
export const PROP_METRES = 0.5;
/** Of every route: metres from one stop to the other, m/s, and seconds at each. */
export const ROUTE = { length: 4, speed: 1, wait: 1 };

export interface Thing {
  id: string;
  position: Triple;
}
export interface Walker extends Thing {
  /** To its other stop. */
  way: Triple;
}
export interface Layout {
  props: (Thing & { shape: 'box' | 'sphere' })[];
  zones: Thing[];
  doors: Thing[];
  npcs: Walker[];
  platforms: Walker[];
}

/** Where everything is, for Darkwind and its peer alike. Nothing begins inside a box, or on another thing's spot. */
export function busyLayout(): Layout {
  const dice = new Dice();
  const taken = crowdObjects()
    .filter(({ id }) => id.startsWith('box'))
    .map(({ position, scale }) => ({ position, radius: Math.hypot(scale[0], scale[2]) / 2 }));
  const spot = (radius: number, height: number): Triple => {
    const coordinate = (): number => centimetres(dice.between(-1, 1) * (SIDE_METRES / 2 - radius));
    for (;;) {
      const position: Triple = [coordinate(), height, coordinate()];
      const isClear = taken.every(
        (other) => Math.hypot(other.position[0] - position[0], other.position[2] - position[2]) > other.radius + radius,
      );
      if (isClear && taken.push({ position, radius })) return position;
    }
  };
  const things = (name: string, count: number, radius: number, height: number): Thing[] =>
    Array.from({ length: count }, (_, index) => ({ id: `${name}-${index}`, position: spot(radius, height) }));
  const inward = (metres: number): number => -Math.sign(metres) * ROUTE.length;
  const walking = (thing: Thing, index: number): Walker => ({
    ...thing,
    way: index % 2 === 0 ? [inward(thing.position[0]), 0, 0] : [0, 0, inward(thing.position[2])],
  });
  return {
    platforms: things('platform', 64, 1.5, PLATFORM_SIZE[1] / 2).map(walking),
    doors: things('door', 16, 1, DOOR_SIZE[1] / 2),
    zones: things('zone', 32, 0.5, ZONE_SIZE[1] / 2),
    npcs: things('npc', 64, 0.3, 0).map(walking),
    props: things('prop', 256, 0.4, PROP_METRES / 2).map((prop, index) => ({
      ...prop,
      shape: index % 4 === 0 ? 'sphere' : 'box',
    })),
  };
}

export function busyWorld(): string {
  const { props, zones, doors, npcs, platforms } = busyLayout();
  const route = (way: Triple): object => ({ stops: [[0, 0, 0], way], speed: ROUTE.speed, wait: ROUTE.wait });
  const talk = { id: 'talk', prompt: 'Talk', dialogue: { pages: ['Busy today.'] } };
  const objects = [
    ...crowdObjects(),
    ...props.map((prop) => ({ ...prop, scale: PROP_METRES, prop: { name: 'crate' } })),
    ...zones.map((zone) => ({
      ...zone,
      trigger: { size: ZONE_SIZE },
      script: { id: 'zone', props: { markEvery: MARKER.every } },
    })),
    ...doors.map((door) => ({ ...door, shape: 'box', scale: DOOR_SIZE, door: { hinge: [-DOOR_SIZE[0] / 2, 0, 0] } })),
    ...npcs.map(({ way, ...npc }) => ({
      ...npc,
      parts: [{ shape: 'cone', position: [0, 0.8, 0], scale: [0.5, 1.6, 0.5] }],
      npc: { name: 'Local', ...route(way) },
      interactions: [talk],
    })),
    ...platforms.map(({ way, ...platform }) => ({
      ...platform,
      shape: 'box',
      scale: PLATFORM_SIZE,
      platform: route(way),
    })),
  ];
  return worldFile('busy', 'The busy square', objects, {
    world: { scripts: [{ id: 'zone', file: 'scripts/zone.ts' }] },
    place: { templates: [{ id: 'marker', shape: 'box', scale: MARKER.size, limit: MARKER.limit }] },
  });
}
