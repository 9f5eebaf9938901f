import { messageOf } from '../../common/api.ts';
import type { Imported } from '../answers.ts';
import type { Editor } from '../editor.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { toast } from '../ui/toasts.tsx';
import { countOf, mebibytes } from '../ui/words.ts';
import { modelIdOf, withModels } from '../world/models.ts';
import { findById } from '../world/world.ts';

/** The server's limits, which are told here before the wait for an upload. */
const MAX_FILES = 1024;
const MAX_UPLOAD_BYTES = 128 * 2 ** 20;

/** By their paths. */
export type Files = Map<string, File>;

function refuseTooMany(count: number): void {
  if (count > MAX_FILES)
    throw new Error(`An import holds at most ${countOf(MAX_FILES, 'file')}. Drop fewer at a time.`);
}

async function collect(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return refuseTooMany(files.set(entry.fullPath.slice(1), file).size);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, files);
  }
}

/** With all that is in dropped folders. It must be called during the drop. */
export async function droppedFiles(transfer: DataTransfer): Promise<Files> {
  const dropped = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const files: Files = new Map();
  for (const each of dropped) {
    if (each instanceof File) files.set(each.name, each);
    else if (each) await collect(each, files);
  }
  return files;
}

/** Empty if the creator cancels. */
export function pickFiles(what: 'files' | 'folder'): Promise<Files> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: what === 'folder',
  });
  input.click();
  return new Promise((resolve) => {
    input.onchange = () =>
      resolve(new Map([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])));
    input.oncancel = () => resolve(new Map());
  });
}

async function upload({ authoring, shelf }: Editor, files: Files): Promise<Imported> {
  refuseTooMany(files.size);
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  if (bytes > MAX_UPLOAD_BYTES) {
    throw new Error(`These files are ${mebibytes(bytes)}, and an import holds at most ${mebibytes(MAX_UPLOAD_BYTES)}.`);
  }
  const report = (fraction: number): void => shelf.progress.set({ files: files.size, fraction });
  report(0);
  return authoring.import(files, report).finally(() => shelf.progress.set(null));
}

/** Gives the ids of those to replace. */
function askWhichToReplace(ids: string[]): Promise<string[] | null> {
  return ask<string[]>((give) => (
    <Dialog
      title="Replace models of the same name?"
      action="Import"
      onSubmit={(form) => give(ids.filter((id) => form.get(id) === 'replace'))}
      onCancel={() => give(null)}
    >
      <p>A model that is replaced keeps its placements and their settings.</p>
      {ids.map((id) => (
        <fieldset key={id} class="choice">
          <legend>{id}</legend>
          <label>
            <input type="radio" name={id} value="replace" defaultChecked /> Replace it
          </label>
          <label>
            <input type="radio" name={id} value="keep" /> Keep both
          </label>
        </fieldset>
      ))}
    </Dialog>
  ));
}

async function addToDraft(editor: Editor, { models }: Imported, replacing?: string): Promise<void> {
  if (replacing !== undefined && models.length > 1)
    throw new Error(`Choose one model to take the place of “${replacing}”.`);
  const arrivals = models.map(({ file, sha256 }) => ({ id: replacing ?? modelIdOf(file), sha256 }));
  const differs = ({ id, sha256 }: (typeof arrivals)[number]) =>
    (findById(editor.world.models, id)?.sha256 ?? sha256) !== sha256;
  const namesakes = [...new Set(arrivals.filter(differs).map(({ id }) => id))];
  const replaced = replacing === undefined && namesakes.length > 0 ? await askWhichToReplace(namesakes) : namesakes;
  if (!replaced) return;
  const what = countOf(models.length, 'model');
  editor.draft.edit(`Import ${what}`, (world) => withModels(world, arrivals, replaced));
  toast(`Imported ${what}.`);
}

/** With `replacing`, the one model among the files takes the place of the model with that id. */
export async function importModels(editor: Editor, files: Files | Promise<Files>, replacing?: string): Promise<void> {
  const { shelf } = editor;
  try {
    const chosen = await files;
    if (chosen.size === 0) return;
    editor.dock.set('Models');
    if (shelf.progress.get()) throw new Error('Wait for the import that is under way.');
    shelf.refusals.set([]);
    const imported = await upload(editor, chosen);
    shelf.refusals.set([
      ...imported.refused.map(({ file, message }) => (message.includes(file) ? message : `${file}: ${message}`)),
      ...imported.unused.map((file) => `${file}: left out, since it is no glTF model and none of the models uses it`),
    ]);
    await addToDraft(editor, imported, replacing);
  } catch (error) {
    editor.dock.set('Models');
    shelf.refusals.set([messageOf(error)]);
  }
}
