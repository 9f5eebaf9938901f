import type { Editor } from '../editor.ts';
import { toast } from '../ui/messages.ts';
import type { Vector } from '../viewport/viewport.ts';
import { carriedScale, madeCarried } from '../world/carrying.ts';
import { editList, placementsOf, rounded, withAdded, withObjectKeys } from '../world/edits.ts';
import { withKeys } from '../world/json.ts';
import { leadsTo } from '../world/prefabs.ts';
import { type Preset, placePreset, SHOWING, TEMPLATE_PRESET } from '../world/presets.ts';
import { mayBeSolid } from '../world/roles.ts';
import {
  type ArtKind,
  type Collision,
  entityIdMaker,
  findById,
  freeId,
  holderOf,
  type Model,
  WORLD,
  type World,
  type WorldObject,
} from '../world/world.ts';

/** Metres above the ground at which a model that can be taken hovers. */
const CARRIED_HEIGHT = 0.6;

type Point = { x: number; y: number };
/** Changes the world further, once the object with this id is in it. */
type Finish = (world: World, id: string) => World;

/** Puts a new object where the creator looks, or under a point of the window. */
export async function addObject(
  editor: Editor,
  name: string,
  preset: Preset,
  point?: Point,
  finish?: Finish,
): Promise<void> {
  const place = editor.place.get();
  const [x, y, z] = await editor.stage.spotAt(point);
  const id = entityIdMaker(editor.world, place)(name);
  const position = rounded([x + preset.position[0], y + preset.position[1], z + preset.position[2]]);
  editor.draft.edit(`Add ${id}`, (world) => {
    const added = withAdded(world, 'object', [withKeys({ id, ...preset }, { id, position })], place);
    return finish?.(added, id) ?? added;
  });
  editor.selectObjects([id], place);
  editor.scripts.open.set(null);
}

async function carrying(editor: Editor): Promise<Finish> {
  const place = editor.place.get();
  const rig = findById(editor.world.models, editor.world.traveler?.model);
  if (!rig) toast('Travelers are plain figures, with no hand to show it in. Give them a model under Traveler.', 'bad');
  const nodes = rig ? (await editor.shelf.facts('model', rig.sha256)).nodes : [];
  return (world, id) => madeCarried(world, place, id, nodes);
}

export async function addCarried(editor: Editor, name: string, preset: Preset): Promise<void> {
  await addObject(editor, name, preset, undefined, await carrying(editor));
}

export async function makeCarried(editor: Editor, id: string): Promise<void> {
  const finish = await carrying(editor);
  editor.draft.edit(`Let travelers carry ${id}`, (world) => finish(world, id));
}

export async function addCarriedModel(editor: Editor, model: Model): Promise<void> {
  const scale = carriedScale(await editor.shelf.facts('model', model.sha256));
  const position: Vector = [0, CARRIED_HEIGHT, 0];
  await addCarried(editor, model.id, { model: model.id, position, scale, animation: { spin: [0, 60, 0] } });
}

function solidPlacements(world: World, model: string): [string, WorldObject[]][] {
  return [...placementsOf(world, model)].map(([place, objects]) => [place, objects.filter(mayBeSolid)]);
}

/** Of the model's placements; null when they differ. */
export function collisionOf(editor: Editor, model: string): Collision | null {
  const objects = solidPlacements(editor.world, model).flatMap(([, each]) => each);
  const [first, other] = new Set(objects.map(({ collision = 'mesh' }) => collision as Collision));
  return other ? null : (first ?? findById(editor.world.models, model)?.collision ?? 'mesh');
}

const collisionKey = (collision: Collision | null) => ({ collision: (collision !== 'mesh' && collision) || undefined });

/** For every placement of the model, and those to come. */
export function setCollision(editor: Editor, model: string, collision: Collision): void {
  editor.draft.edit(`Set the collision of ${model}`, (world) =>
    solidPlacements(world, model).reduce(
      (next, [place, objects]) =>
        withObjectKeys(next, place, new Map(objects.map(({ id }) => [id, collisionKey(collision)]))),
      editList(world, 'model', undefined, (list) =>
        list.map((each) => (each.id === model ? withKeys(each, collisionKey(collision)) : each)),
      ),
    ),
  );
}

function addModel(editor: Editor, model: string, point?: Point): Promise<void> {
  const preset = withKeys<Preset>({ model, position: [0, 0, 0] }, collisionKey(collisionOf(editor, model)));
  return addObject(editor, model, preset, point);
}

/** Puts an object in the place that shows this asset, plays it, or is a copy of this prefab. */
export function addShowing(editor: Editor, kind: ArtKind | 'prefab', id: string, point?: Point): Promise<void> {
  if (kind === 'prefab' && leadsTo(editor.world, id, editor.place.get()))
    throw new Error(`That would put “${id}” inside itself. Open a place first.`);
  return kind === 'model' ? addModel(editor, id, point) : addObject(editor, id, SHOWING[kind](id), point);
}

/** Makes an entity that has no position, and opens it with its id ready to be typed over. */
export function addEntity(editor: Editor, kind: 'place' | 'template' | 'item'): void {
  const freshId = entityIdMaker(editor.world);
  const id = kind === 'place' ? freeId(kind, editor.world.places) : freshId(kind);
  const place = kind === 'template' ? editor.place.get() : undefined;
  if (place && holderOf(place).kind === 'prefab') throw new Error('A template belongs to a place. Open one first.');
  const entity = {
    place: placePreset(id, freshId('ground')),
    template: { id, ...TEMPLATE_PRESET },
    item: { id, name: id },
  }[kind];
  editor.draft.edit(`Add ${id}`, (world) => withAdded(world, kind, [entity], place));
  editor.reveal({ kind, id, place }, ['id']);
}

/** A humanoid needs no other key. It is the traveler if the world has none, and otherwise an avatar. */
export function addCharacter(editor: Editor, model: string): void {
  const { traveler, avatars = [] } = editor.world;
  if (traveler) {
    const avatar = { id: freeId(model, avatars), model };
    editor.draft.edit(`Add the avatar ${avatar.id}`, (world) => ({ ...world, avatars: [...avatars, avatar] }));
  } else {
    editor.draft.edit(`Make ${model} the traveler`, (world) => ({ ...world, traveler: { model } }));
  }
  editor.reveal(WORLD, traveler ? ['avatars', avatars.length] : ['traveler']);
}
