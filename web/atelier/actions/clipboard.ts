import type { Editor } from '../editor.ts';
import { placed, rounded, withAdded } from '../world/edits.ts';
import { withDescendants } from '../world/hierarchy.ts';
import { withKeys } from '../world/json.ts';
import { referencesIn, renamedIn } from '../world/references.ts';
import { findById, type Model } from '../world/world.ts';
import { addCopies, planned, remove } from './objects.ts';

function take(editor: Editor, then: () => void): Promise<void> {
  return planned(editor, editor.selectedIds, async ({ objects, roots, placementsUnder }) => {
    const nested = roots.filter((id) => findById(objects, id)?.parent !== undefined);
    const placements = new Map((await placementsUnder(nested, [])).map((each) => [each.id, each]));
    const taken = withDescendants(objects, roots).map((object) => {
      const placement = placements.get(object.id);
      return placement ? withKeys(placed(object, placement), { parent: undefined }) : object;
    });
    const shown = new Set(
      taken
        .flatMap((object) => referencesIn(editor.world, 'object', object))
        .flatMap(([namespace, id]) => (namespace === 'model' ? id : [])),
    );
    return () => {
      editor.clipboard = { objects: taken, models: editor.world.models?.filter(({ id }) => shown.has(id)) ?? [] };
      then();
    };
  });
}

export const copy = (editor: Editor): Promise<void> => take(editor, () => {});

export function cut(editor: Editor): Promise<void> {
  const selection = editor.selection.get();
  return take(editor, () => remove(editor, selection, 'Cut'));
}

export const canPaste = ({ clipboard }: Editor): boolean => clipboard.objects.length > 0;

/** The id that a copied model has now: it may have been imported again, renamed, or deleted, and then it comes back. */
function idNow(editor: Editor, copied: Model, gesture: unknown): string {
  const { models = [] } = editor.world;
  const same = models.filter(({ sha256 }) => sha256 === copied.sha256);
  const found = findById(same, copied.id) ?? same[0] ?? findById(models, copied.id);
  if (found) return found.id;
  editor.draft.edit(`Add ${copied.id}`, (world) => withAdded(world, 'model', [copied]), gesture);
  return copied.id;
}

/** Where the creator looks, at the heights that they had. */
export async function paste(editor: Editor): Promise<void> {
  const place = editor.place.get();
  const [x, , z] = await editor.stage.spotAt();
  const { objects, models } = editor.clipboard;
  const gesture = {};
  const renames = new Map(models.map((model) => [model.id, idNow(editor, model, gesture)]));
  const [fromX, , fromZ] = objects.find(({ parent }) => parent === undefined)?.position ?? [0, 0, 0];
  const shifted = objects.map((copied) => {
    const object = renamedIn('object', copied, 'model', renames);
    const { parent, position: at = [0, 0, 0] } = object;
    return parent === undefined
      ? { ...object, position: rounded([at[0] + x - fromX, at[1], at[2] + z - fromZ]) }
      : object;
  });
  addCopies(editor, 'Paste', shifted, place, gesture);
}
