// The draft as a folder, in a ZIP file.

import { messageOf } from '../../common/api.ts';
import { saveFile } from '../../common/save-file.ts';
import type { Unzipped } from '../answers.ts';
import type { Editor } from '../editor.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { countOf } from '../ui/words.ts';
import { changesBetween } from '../world/changes.ts';
import { reusing } from '../world/json.ts';
import type { Address, World } from '../world/world.ts';
import { requireValid } from './drafts.ts';
import { type Files, importFiles, upload } from './importing.tsx';
import { looseFilesIn } from './unzipping.ts';

/** With the unsaved changes. */
export async function downloadZip(editor: Editor): Promise<void> {
  await requireValid(editor, 'download it');
  const { world, base } = editor.draft.state.get();
  saveFile(`${world.id}.zip`, await editor.authoring.zip(world, base));
}

/** How many entities the draft has changed since the folder's base, and in a way that the folder has not. */
function countUnshared({ document, base }: Unzipped, world: World): number {
  const nameOf = ({ kind, id }: Address): string => `${kind} ${id}`;
  const differing = new Set(changesBetween(document, world).map(nameOf));
  return changesBetween(base, world).filter((change) => differing.has(nameOf(change))).length;
}

function askHowToOpen(name: string, opened: Unzipped, world: World): Promise<string | null> {
  const { document } = opened;
  const isSameGame = document.id === world.id;
  return ask<string>((give) => (
    <Dialog
      title={`Open ${name}`}
      action="Open"
      onSubmit={(form) => give(String(form.get('how')))}
      onCancel={() => give(null)}
    >
      <p>
        {isSameGame
          ? `The draft has ${countOf(countUnshared(opened, world), 'change')} that this folder lacks.`
          : `It holds another game, “${document.title}”.`}{' '}
        Either way this is one edit, which you can undo.
      </p>
      <fieldset class="choice">
        <label>
          <input type="radio" name="how" value="merge" defaultChecked={isSameGame} /> Merge
          <small>Brings in only what was changed in the folder.</small>
        </label>
        <label>
          <input type="radio" name="how" value="replace" defaultChecked={!isSameGame} /> Replace
          <small>Makes the draft exactly the folder.</small>
        </label>
      </fieldset>
    </Dialog>
  ));
}

export async function openZip(editor: Editor, files: Files): Promise<void> {
  const [file] = files.values();
  if (!file) return;
  const loose = await looseFilesIn(file);
  if (loose.size > 0) return void (await importFiles(editor, loose));
  await editor.scripts.handIn();
  const opened = await upload(editor, files, (report) => editor.authoring.unzip(file, report)).catch(
    (error: unknown) => {
      throw new Error(`${file.name} was not opened: ${messageOf(error)}`);
    },
  );
  const { draft } = editor;
  const mayLoseWork = countUnshared(opened, draft.world) > 0 || opened.document.id !== draft.world.id;
  const how = mayLoseWork ? await askHowToOpen(file.name, opened, draft.world) : 'replace';
  if (!how) return;
  const [before, label] = [draft.world, `Open ${file.name}`];
  if (how === 'replace') draft.edit(label, (world) => reusing(world, opened.document));
  else if (!(await draft.mergeIn(label, opened.base, opened.document))) return;
  const count = changesBetween(before, draft.world).length;
  toast(
    count > 0
      ? `Opened ${file.name}: ${countOf(count, 'change')}. Save to keep that, or undo.`
      : `${file.name} has nothing that is new to the draft.`,
  );
}

/** One ZIP file is a world's folder, a kit or some scripts, and anything else is art and scripts. */
export function takeDrop(editor: Editor, dropped: Promise<Files>): Promise<void> {
  return attempt(async () => {
    const files = await dropped.catch(() => null);
    const isZip = files?.size === 1 && /\.zip$/i.test([...files.keys()].join());
    await (isZip ? openZip(editor, files) : importFiles(editor, dropped));
  });
}
