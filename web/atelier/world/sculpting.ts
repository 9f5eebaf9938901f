// Edits of a terrain's strokes and layers.

import type { Brush, Vector } from '../viewport/viewport.ts';
import { editList } from './edits.ts';
import { asList, type JsonObject, type Value, valueAt, withKeys, withValue } from './json.ts';
import type { Entity, World } from './world.ts';

export function layersOf(terrain: Value): string[] {
  return asList(valueAt(terrain, ['layers'])).map((layer) => String(valueAt(layer, ['id'])));
}

/** Its id is random, so that two creators' strokes never clash. */
export function withStroke(world: World, place: string, { terrain, layer, ...brush }: Brush, path: Vector[]): World {
  const id = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('');
  const stroke = withKeys({ id, ...brush }, { layer: brush.tool === 'paint' ? layer : undefined, path });
  const at = ['terrain', 'strokes'];
  return editList(world, 'object', place, (list) =>
    list.map((object) =>
      object.id === terrain && object.terrain
        ? (withValue(object, at, [...asList(valueAt(object, at)), stroke]) as Entity)
        : object,
    ),
  );
}

/** Its plants and its paint follow. */
export function withLayerRenamed(terrain: JsonObject, index: number, to: string): Value {
  const layers = layersOf(terrain);
  if (to === layers[index]) return terrain;
  if (layers.includes(to)) throw new Error(`A layer is already called “${to}”.`);
  const following = (list: Value): Value =>
    list &&
    asList(list).map((each) =>
      valueAt(each, ['layer']) === layers[index] ? { ...(each as JsonObject), layer: to } : each,
    );
  const next = withKeys(terrain, { plants: following(terrain.plants), strokes: following(terrain.strokes) });
  return withValue(next, ['layers', index, 'id'], to);
}
