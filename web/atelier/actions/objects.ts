// What a creator does to the selection.

import type { Editor } from '../editor.ts';
import { toast } from '../ui/messages.ts';
import { countOf, namesOf } from '../ui/words.ts';
import type { Lineage, Placement } from '../viewport/viewport.ts';
import { changesBetween } from '../world/changes.ts';
import { copiesOf, objectsOf, rounded, withAdded, withPlacements, withRemoved } from '../world/edits.ts';
import { ancestorsOf, lineageOf, outermost, placementOf, withDescendants } from '../world/hierarchy.ts';
import { withKeys } from '../world/json.ts';
import { type Namespace, renamedIn } from '../world/references.ts';
import { renamed } from '../world/renaming.ts';
import { mayBeSolid, roleOf } from '../world/roles.ts';
import { entityIdMaker, findById, type WorldObject } from '../world/world.ts';

/** What the engine is asked about: the objects of one place, as they were at one moment. */
interface Scene {
  objects: WorldObject[];
  place: string;
  /** Those of the ids that no other of them holds. */
  roots: string[];
  placementsUnder(ids: string[], parent: Lineage): Promise<Placement[]>;
}

/**
 * `plan` waits for the engine, and gives what to do. That is done only if the draft is still as the plan saw it;
 * otherwise the plan is made again.
 */
export async function planned(
  editor: Editor,
  ids: readonly string[],
  plan: (scene: Scene) => Promise<() => void>,
): Promise<void> {
  const place = editor.place.get();
  for (let { world } = editor; ; { world } = editor) {
    const objects = objectsOf(world, place);
    const gone = ids.find((id) => !findById(objects, id));
    if (gone !== undefined) throw new Error(`“${gone}” is no longer there.`);
    const placementsUnder: Scene['placementsUnder'] = (moved, parent) =>
      editor.stage.viewport.placementsUnder(
        moved.map((id) => lineageOf(objects, id)),
        parent,
      );
    const act = await plan({ objects, place, roots: outermost(objects, ids), placementsUnder });
    if (editor.world === world) return act();
  }
}

export function addCopies(
  editor: Editor,
  verb: string,
  objects: WorldObject[],
  place: string,
  gesture?: unknown,
): void {
  const copies = copiesOf(editor.world, objects, place);
  const roots = copies.filter(({ parent }) => !findById(copies, parent));
  editor.draft.edit(`${verb} ${namesOf(roots)}`, (world) => withAdded(world, 'object', copies, place), gesture);
  editor.selectObjects(
    roots.map(({ id }) => id),
    place,
  );
}

export function duplicate(editor: Editor): void {
  addCopies(editor, 'Duplicate', withDescendants(editor.objects, editor.selectedIds), editor.place.get());
}

export function remove(editor: Editor, addresses = editor.selection.get(), verb = 'Deleted'): void {
  const before = editor.world;
  editor.typing.forget(addresses);
  editor.draft.edit(`Delete ${namesOf(addresses)}`, (world) => withRemoved(world, addresses));
  const { place } = addresses[0] ?? {};
  const held = place === undefined ? 0 : objectsOf(before, place).length - objectsOf(editor.world, place).length;
  const inside = Math.max(changesBetween(before, editor.world).length, held) - addresses.length;
  if (inside >= 0)
    toast(`${verb} ${namesOf(addresses)}${inside > 0 ? `, with ${countOf(inside, 'object')} inside` : ''}.`);
}

/** An empty object to hold these, in their parent if they share one, and what keeps them as they are inside it. */
export async function newHolder(
  editor: Editor,
  { objects, place, roots, placementsUnder }: Scene,
  name: string,
): Promise<{ made: WorldObject; placements: Placement[] }> {
  const parents = new Set(roots.map((id) => findById(objects, id)?.parent));
  const [parent] = parents.size === 1 ? parents : [];
  // Only its origin comes from the view, which may be behind the draft, and any origin will do.
  const first = lineageOf(objects, roots[0]).at(parent === undefined ? 0 : -1)?.position ?? [0, 0, 0];
  const position =
    parent === undefined ? await editor.stage.viewport.centreOf(roots).then(rounded, () => first) : first;
  const made = withKeys({ id: entityIdMaker(editor.world, place)(name) }, { position, parent });
  return { made, placements: await placementsUnder(roots, [...lineageOf(objects, parent), placementOf(made)]) };
}

export function group(editor: Editor): Promise<void> {
  return planned(editor, editor.selectedIds, async (scene) => {
    const { place } = scene;
    const { made, placements } = await newHolder(editor, scene, 'group');
    return () => {
      editor.draft.edit(`Group ${namesOf(placements)}`, (world) =>
        withPlacements(withAdded(world, 'object', [made], place), place, placements, { parent: made.id }),
      );
      editor.selectObjects([made.id], place);
    };
  });
}

export const isBare = ({ id, parent, position, rotation, scale, ...rest }: WorldObject): boolean =>
  Object.keys(rest).length === 0;

export function selectedGroups(editor: Editor): string[] {
  const parents = new Set(editor.objects.map(({ parent }) => parent));
  return outermost(
    editor.objects,
    editor.selectedIds.filter((id) => parents.has(id)),
  );
}

/** Lets out their children. A parent that is nothing but a group goes. */
export function ungroup(editor: Editor): Promise<void> {
  return planned(editor, selectedGroups(editor), async ({ objects, place, roots, placementsUnder }) => {
    const groups = roots.flatMap((id) => findById(objects, id) ?? []);
    const moves = await Promise.all(
      groups.map(async ({ id, parent }) => {
        const children = objects.filter((object) => object.parent === id).map((child) => child.id);
        return { parent, placements: await placementsUnder(children, lineageOf(objects, parent)) };
      }),
    );
    const bare = groups.filter(isBare);
    const addressOf = ({ id }: { id: string }) => ({ kind: 'object', id, place }) as const;
    return () => {
      editor.draft.edit(`Ungroup ${namesOf(groups)}`, (world) => {
        const freed = moves.reduce(
          (next, { parent, placements }) => withPlacements(next, place, placements, { parent }),
          world,
        );
        return withRemoved(freed, bare.map(addressOf));
      });
      editor.select(moves.flatMap(({ placements }) => placements.map(addressOf)));
    };
  });
}

/** They stay where they are in the place. */
export function reparent(editor: Editor, ids: string[], parent: string | undefined): Promise<void> {
  return planned(editor, ids, async ({ objects, place, roots, placementsUnder }) => {
    const moved = roots.filter((id) => findById(objects, id)?.parent !== parent);
    if (parent !== undefined) {
      const holder = findById(objects, parent);
      if (!holder) throw new Error(`“${parent}” is no longer there.`);
      if (!mayBeSolid(holder))
        throw new Error(`“${parent}” cannot be a parent, because of its role, ${roleOf(holder)}.`);
      if ([parent, ...ancestorsOf(objects, parent)].some((id) => moved.includes(id)))
        throw new Error('An object cannot go inside itself.');
    }
    const placements = await placementsUnder(moved, lineageOf(objects, parent));
    const label = `Move ${namesOf(placements)} ${parent === undefined ? 'out of its group' : `into ${parent}`}`;
    return () => editor.draft.edit(label, (world) => withPlacements(world, place, placements, { parent }));
  });
}

/** Every reference follows, in the clipboard too, and so does the selection. */
export function rename(editor: Editor, namespace: Namespace, from: string, to: string): void {
  if (to === from) return;
  const renames = new Map([[from, to]]);
  editor.followRenames(namespace, renames, () =>
    editor.draft.edit(`Rename ${from} to ${to}`, (world) => renamed(world, namespace, from, to, editor.place.get())),
  );
  // Models are found again by their hashes, whoever renames them.
  if (namespace === 'model') return;
  const objects = editor.clipboard.objects.map((object) => renamedIn('object', object, namespace, renames));
  editor.clipboard = { ...editor.clipboard, objects };
}
