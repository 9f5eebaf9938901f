// Making, opening and deleting scripts.

import type { Editor } from '../editor.ts';
import { MANAGER_SCRIPT, OBJECT_SCRIPT } from '../scripts/templates.ts';
import { askText, confirmDanger } from '../ui/dialogs.tsx';
import { toast } from '../ui/messages.ts';
import { countOf, listOf } from '../ui/words.ts';
import { withAdded } from '../world/edits.ts';
import { valueAt } from '../world/json.ts';
import { managerPreset } from '../world/presets.ts';
import { holdersOf, newScript, withoutScript } from '../world/scripts.ts';
import { entityAt, findById, freeId, type Script } from '../world/world.ts';
import { addObject } from './adding.ts';

/** Not yet in the draft. Null if the creator cancels. */
function askNewScript(editor: Editor, title: string, suggested: string, text: string): Promise<Script | null> {
  const make = async (name: string): Promise<Script> => {
    const id = name.replace(/(?<=.)\.[tj]s$/, '');
    if (/[\\/]/.test(id)) throw new Error('A name has no slashes. You can change the path afterwards.');
    const sha256 = await editor.scripts.store(text);
    if (findById(editor.world.scripts, id)) throw new Error(`A script is already called “${id}”.`);
    return newScript(editor.world, id, sha256);
  };
  return askText(title, 'The script’s name', 'Add the script', make, freeId(suggested, editor.world.scripts));
}

/** Null if the creator cancels. What follows with the same `gesture` is undone with it. */
export async function addScript(editor: Editor, suggested = 'script', gesture?: unknown): Promise<Script | null> {
  const script = await askNewScript(editor, 'New script', suggested, OBJECT_SCRIPT);
  if (!script) return null;
  editor.draft.edit(`Add ${script.id}`, (world) => withAdded(world, 'script', [script]), gesture);
  editor.openScript({ script });
  return script;
}

/** One that nothing has yet. */
export async function addLooseScript(editor: Editor): Promise<void> {
  const script = await addScript(editor);
  if (!script) return;
  editor.select([{ kind: 'script', id: script.id }]);
  editor.dock.set('Scripts');
}

/** With a new script, unless it is given one. */
export async function addManager(editor: Editor, given?: Script): Promise<void> {
  const script = given ?? (await askNewScript(editor, 'New manager', 'manager', MANAGER_SCRIPT));
  if (!script) return;
  await addObject(editor, script.id, managerPreset(script.id), undefined, (world) =>
    given ? world : withAdded(world, 'script', [script]),
  );
  if (!given) editor.openScript({ script });
}

/** The one that is selected, or that the first selected object has. */
export function selectedScript({ selection, world }: Editor): Script | undefined {
  const [first] = selection.get();
  const id = first && (first.kind === 'script' ? first.id : valueAt(entityAt(world, first), ['script', 'id']));
  return typeof id === 'string' ? findById(world.scripts, id) : undefined;
}

export function closeScript({ scripts }: Editor): void {
  scripts.open.set(null);
  document.getElementById('outline')?.focus({ preventScroll: true });
}

export function toggleScript(editor: Editor): void {
  const script = selectedScript(editor);
  if (editor.scripts.open.get()) closeScript(editor);
  else if (script) editor.openScript({ script });
}

/** The scripts that import it, at any depth. */
export function importersOf({ stage }: Editor, id: string): string[] {
  return stage.declarations.get().flatMap((each) => (each.imports.includes(id) ? each.id : []));
}

export async function deleteScript(editor: Editor, script: Script): Promise<void> {
  const { id } = script;
  const [holders, importers] = [holdersOf(editor.world, id), importersOf(editor, id)];
  const losses = [
    holders.length > 0 && `It is taken off ${countOf(holders.length, 'object')}.`,
    importers.length > 0 && `${listOf(importers.map((each) => `“${each}”`))} cannot import it any more.`,
  ].filter(Boolean);
  if (losses.length > 0 && !(await confirmDanger(`Delete “${id}”?`, losses.join(' '), 'Delete the script'))) return;
  // So that an undo brings back all that was typed.
  await editor.scripts.handIn();
  if (editor.scripts.typedIn(script))
    throw new Error(`“${id}” has text that is not in the draft yet, and that no undo could bring back.`);
  editor.typing.forget([{ kind: 'script', id }]);
  editor.draft.edit(`Delete ${id}`, (world) => withoutScript(world, id));
  toast(`Deleted ${id}.`);
}
