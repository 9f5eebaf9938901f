// What a creator does to the selection.

import type { Editor } from '../editor.ts';
import { toast } from '../ui/toasts.tsx';
import { namesOf } from '../ui/words.ts';
import type { Placement, Vector } from '../viewport/viewport.ts';
import { copiesOf, placementKeys, rounded, withAdded, withPlacements, withRemoved } from '../world/edits.ts';
import { ancestorsOf, outermost, withDescendants } from '../world/hierarchy.ts';
import { withKeys } from '../world/json.ts';
import { type Namespace, renamed } from '../world/references.ts';
import { type Address, entityIds, findById, idMaker, type WorldObject } from '../world/world.ts';

/** In the place's frame, with their descendants. */
let clipboard: WorldObject[] = [];

/** The viewport knows only the last world that was valid, whose placements may be stale. */
async function placementsUnder(editor: Editor, ids: string[], parent: string | Vector | null): Promise<Placement[]> {
  const { stage } = editor;
  const placements = stage.viewport.placementsUnder(ids, parent);
  await placements.catch(() => {});
  if (stage.fault.get()) throw new Error('Mend the error in the draft first.');
  return placements;
}

const selectedRoots = (editor: Editor): string[] => outermost(editor.objects, editor.selectedIds);

function addCopies(editor: Editor, verb: string, objects: WorldObject[]): void {
  const copies = copiesOf(editor.world, objects);
  const roots = copies.filter(({ parent }) => !findById(copies, parent));
  editor.draft.edit(`${verb} ${namesOf(roots)}`, (world) => withAdded(world, 'object', copies, editor.place.get()));
  editor.selectObjects(roots.map(({ id }) => id));
}

export function duplicate(editor: Editor): void {
  addCopies(editor, 'Duplicate', withDescendants(editor.objects, editor.selectedIds));
}

export async function copy(editor: Editor): Promise<void> {
  const objects = withDescendants(editor.objects, editor.selectedIds);
  const nested = selectedRoots(editor).filter((id) => findById(objects, id)?.parent !== undefined);
  const placements = new Map(
    (nested.length > 0 ? await placementsUnder(editor, nested, null) : []).map((each) => [each.id, each]),
  );
  clipboard = objects.map((object) => {
    const placement = placements.get(object.id);
    return placement ? withKeys(object, { ...placementKeys(placement), parent: undefined }) : object;
  });
}

export async function cut(editor: Editor): Promise<void> {
  const selection = editor.selection.get();
  await copy(editor);
  remove(editor, selection);
}

export const canPaste = (): boolean => clipboard.length > 0;

/** Where the creator looks, at the heights that they had. */
export async function paste(editor: Editor): Promise<void> {
  const [x, , z] = await editor.stage.spotAt();
  const [fromX, , fromZ] = clipboard.find(({ parent }) => parent === undefined)?.position ?? [x, 0, z];
  const shifted = clipboard.map((object) => {
    const { parent, position: at } = object;
    return parent === undefined && at
      ? { ...object, position: rounded([at[0] + x - fromX, at[1], at[2] + z - fromZ]) }
      : object;
  });
  addCopies(editor, 'Paste', shifted);
}

export function remove(editor: Editor, addresses = editor.selection.get()): void {
  editor.draft.edit(`Delete ${namesOf(addresses)}`, (world) => withRemoved(world, addresses));
}

/** The new group goes into their parent, if they share one. */
export async function group(editor: Editor): Promise<void> {
  const [ids, place] = [selectedRoots(editor), editor.place.get()];
  const parents = new Set(ids.map((id) => findById(editor.objects, id)?.parent));
  const [parent] = parents.size === 1 ? parents : [];
  const { position, placements } =
    parent === undefined ? await groupingInPlace(editor, ids) : groupingWithin(editor, ids);
  const id = idMaker(entityIds(editor.world))('group');
  editor.draft.edit(`Group ${namesOf(placements)}`, (world) => {
    const added = withAdded(world, 'object', [withKeys({ id }, { position, parent })], place);
    return withPlacements(added, place, placements, { parent: id });
  });
  editor.selectObjects([id]);
}

async function groupingInPlace(editor: Editor, ids: string[]): Promise<{ position: Vector; placements: Placement[] }> {
  const position = rounded(await editor.stage.viewport.centreOf(ids));
  return { position, placements: await placementsUnder(editor, ids, position) };
}

/** Siblings share a frame, so a group at the first of them only shifts them. */
function groupingWithin(editor: Editor, ids: string[]): { position: Vector; placements: Placement[] } {
  const [x, y, z] = findById(editor.objects, ids[0])?.position ?? [0, 0, 0];
  const placements = ids.map((id): Placement => {
    const { position: at = [0, 0, 0], rotation = [0, 0, 0], scale = 1 } = findById(editor.objects, id) ?? {};
    return {
      id,
      position: [at[0] - x, at[1] - y, at[2] - z],
      rotation,
      scale: Array.isArray(scale) ? scale : [scale, scale, scale],
    };
  });
  return { position: [x, y, z], placements };
}

export function selectedGroups(editor: Editor): string[] {
  const parents = new Set(editor.objects.map(({ parent }) => parent));
  return outermost(
    editor.objects,
    editor.selectedIds.filter((id) => parents.has(id)),
  );
}

/** Lets out their children. A parent that is nothing but a group goes. */
export async function ungroup(editor: Editor): Promise<void> {
  const { objects } = editor;
  const place = editor.place.get();
  const groups = selectedGroups(editor).flatMap((id) => findById(objects, id) ?? []);
  const moves = await Promise.all(
    groups.map(async ({ id, parent }) => {
      const children = objects.filter((object) => object.parent === id).map((child) => child.id);
      return { parent, placements: await placementsUnder(editor, children, parent ?? null) };
    }),
  );
  const bare = groups.filter(({ id, parent, position, rotation, scale, ...rest }) => Object.keys(rest).length === 0);
  editor.draft.edit(`Ungroup ${namesOf(groups)}`, (world) => {
    const freed = moves.reduce(
      (next, { parent, placements }) => withPlacements(next, place, placements, { parent }),
      world,
    );
    return withRemoved(
      freed,
      bare.map(({ id }) => ({ kind: 'object', id, place })),
    );
  });
  editor.selectObjects(moves.flatMap(({ placements }) => placements.map(({ id }) => id)));
}

/** They stay where they are in the place. */
export async function reparent(editor: Editor, ids: string[], parent: string | undefined): Promise<void> {
  const { objects } = editor;
  const place = editor.place.get();
  const moved = outermost(objects, ids).filter((id) => findById(objects, id)?.parent !== parent);
  if (parent !== undefined && [parent, ...ancestorsOf(objects, parent)].some((id) => moved.includes(id))) {
    return toast('An object cannot go inside itself.', 'bad');
  }
  if (moved.length === 0) return;
  const placements = await placementsUnder(editor, moved, parent ?? null);
  const label = `Move ${namesOf(placements)} ${parent === undefined ? 'out of its group' : `into ${parent}`}`;
  editor.draft.edit(label, (world) => withPlacements(world, place, placements, { parent }));
}

/** Every reference follows, and so does the selection. */
export function rename(editor: Editor, namespace: Namespace, from: string, to: string): void {
  if (to === from) return;
  const [selection, place] = [editor.selection.get(), editor.place.get()];
  editor.draft.edit(`Rename ${from} to ${to}`, (world) => renamed(world, namespace, from, to));
  const follow = (id: string, within: Namespace): string => (within === namespace && id === from ? to : id);
  editor.place.set(follow(place, 'place'));
  editor.selection.set(
    selection.map((address): Address => {
      const within = address.kind === 'place' || address.kind === 'model' ? address.kind : 'entity';
      return address.kind === 'world' ? address : { ...address, id: follow(address.id, within) };
    }),
  );
}
