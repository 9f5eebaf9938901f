import type { Editor } from '../editor.ts';
import { askText } from '../ui/dialogs.tsx';
import { toast } from '../ui/messages.ts';
import { namesOf } from '../ui/words.ts';
import { withAdded, withPlacements } from '../world/edits.ts';
import { packed, unpacked } from '../world/packing.ts';
import { findById, freeId, type WorldObject } from '../world/world.ts';
import { isBare, newHolder, planned } from './objects.ts';

/** A plain group becomes the first copy itself. Anything else gets a holder that does. */
export async function makePrefab(editor: Editor): Promise<void> {
  const ids = editor.selectedIds;
  const suggested = freeId(ids.length === 1 ? String(ids[0]) : 'prefab', editor.world.prefabs);
  const unused = (text: string): string => {
    if (findById(editor.world.prefabs, text)) throw new Error(`A prefab is already called “${text}”.`);
    return text;
  };
  const name = await askText('Make a prefab', 'Its name', 'Make it', unused, suggested);
  if (name === null) return;
  await planned(editor, ids, async (scene) => {
    const { objects, place, roots } = scene;
    const only = roots.length === 1 ? findById(objects, roots[0]) : undefined;
    const isGroup = only && isBare(only) && objects.some(({ parent }) => parent === only.id);
    const { made, placements } = isGroup ? { made: only, placements: [] } : await newHolder(editor, scene, name);
    return () => {
      editor.draft.edit(`Make the prefab ${name}`, (world) => {
        const held = isGroup ? world : withAdded(world, 'object', [made], place);
        return packed(withPlacements(held, place, placements, { parent: made.id }), place, made.id, name);
      });
      editor.selectObjects([made.id], place);
      toast(`Made the prefab “${name}”. Add has it for more copies, and Places to change them all.`);
    };
  });
}

export function selectedCopies({ objects, selectedIds }: Editor): WorldObject[] {
  return selectedIds.flatMap((id) => findById(objects, id) ?? []).filter(({ prefab }) => prefab !== undefined);
}

export function unpack(editor: Editor): void {
  const copies = selectedCopies(editor);
  const ids = copies.map(({ id }) => id);
  editor.draft.edit(`Unpack ${namesOf(copies)}`, (world) => unpacked(world, editor.place.get(), ids));
}
