// The ready-made things of the Add menu. A position is from the spot where the thing is put.

import type { Vector } from '../viewport/viewport.ts';
import type { JsonObject } from './json.ts';
import { COMPONENTS } from './schema.ts';
import type { Entity, Place, World } from './world.ts';

const WOOD = { color: '#8a5a36' };
const IRON = { color: '#8d93a3', metalness: 0.2, roughness: 0.5 };
const GOLD = { color: '#f4c276', emissive: '#f4a236', emissiveIntensity: 0.6 };

export type Preset = JsonObject & { position: Vector };

const solid = (shape: string): Preset => ({ shape, position: [0, 0.5, 0] });

export const PRESETS = {
  box: solid('box'),
  sphere: solid('sphere'),
  cylinder: solid('cylinder'),
  cone: solid('cone'),
  group: { position: [0, 0, 0] },
  light: { position: [0, 2, 0], light: { color: '#ffd9a0', intensity: 20 } },
  spot: { position: [0, 4, 0], light: { color: '#fff1d6', intensity: 60, range: 12, cone: 50 } },
  sound: { position: [0, 1, 0], sound: { kind: 'wind' } },
  sign: {
    position: [0, 1.2, 0],
    parts: [
      { shape: 'box', scale: [1, 0.6, 0.08], material: { color: '#c9a36b' } },
      { shape: 'box', position: [0, -0.75, 0], scale: [0.1, 0.9, 0.1], material: WOOD },
    ],
    dialogue: { pages: ['Write something here.'] },
  },
  switch: {
    position: [0, 0.9, 0],
    parts: [
      { shape: 'box', position: [0, -0.45, 0], scale: [0.3, 0.9, 0.3], material: IRON },
      { shape: 'cylinder', position: [0, 0.04, 0], scale: [0.2, 0.08, 0.2], material: GOLD },
    ],
    interactions: [{ id: 'press', prompt: 'Press the switch', effects: [{ sound: 'click' }] }],
  },
  torch: {
    position: [0, 0.4, 0],
    parts: [
      { shape: 'cylinder', position: [0, 0.1, 0], scale: [0.05, 0.5, 0.05], material: WOOD },
      { shape: 'cone', position: [0, 0.44, 0], scale: [0.12, 0.2, 0.12], material: { ...GOLD, emissiveIntensity: 5 } },
    ],
    light: { color: '#ffb765', intensity: 3, range: 7, offset: [0, 0.5, 0] },
  },
} satisfies Record<string, Preset>;

/** Those that come with a component, by its key. */
export const COMPONENT_PRESETS = Object.fromEntries(
  COMPONENTS.flatMap(([key, part]) => (part['x-preset'] ? [[key, part['x-preset'] as Preset & Entity]] : [])),
);

/** It leads to another place, when there is one. */
export function portalPreset(world: World, place: string): Preset {
  const glow = { color: '#7c6cf0', emissive: '#7c6cf0', opacity: 0.6, ripples: 0.6 };
  return {
    position: [0, 1.2, 0],
    parts: [{ shape: 'sphere', scale: [1.5, 2.4, 0.15], material: glow }],
    portal: { place: world.places.find(({ id }) => id !== place)?.id ?? place, size: [1.4, 2.4, 0.6] },
  };
}

/** What it takes to see or hear an asset, or a prefab, in a place. */
export const SHOWING = {
  image: (image: string): Preset => ({ position: [0, 1.5, 0], poster: { image, height: 2 } }),
  sound: (kind: string): Preset => ({ position: [0, 1, 0], sound: { kind } }),
  heightmap: (heightmap: string): Preset => ({ position: [0, 0, 0], terrain: { heightmap } }),
  prefab: (prefab: string): Preset => ({ position: [0, 0, 0], prefab }),
};

export const managerPreset = (script: string): Preset => ({ position: [0, 1, 0], script: { id: script } });

export const TEMPLATE_PRESET: JsonObject = { shape: 'box', scale: 0.6, material: WOOD, prop: { name: 'crate' } };

/** With a floor, so that travelers have somewhere to stand. */
export function placePreset(id: string, groundId: string): Place {
  const ground: JsonObject = {
    shape: 'box',
    position: [0, -0.5, 0],
    scale: [40, 1, 40],
    material: { color: '#7d8a6a' },
  };
  return { id, objects: [{ id: groundId, ...ground }] };
}
