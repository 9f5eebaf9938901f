import { messageOf } from '../../common/api.ts';
import type { Imported } from '../answers.ts';
import type { Editor } from '../editor.ts';
import { looksLikeScript, scriptPathsOf } from '../scripts/script-files.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { toast } from '../ui/messages.ts';
import { countOf, countsOf, listOf, mebibytes } from '../ui/words.ts';
import { type Match, matchAssets, withAssets } from '../world/assets.ts';
import { scriptAt, withScriptFiles } from '../world/scripts.ts';
import { ART_KINDS, type ArtKind, artOf, findById, LISTS } from '../world/world.ts';

/** The server's limits, which are told here before the wait for an upload. */
const MAX_FILES = 1024;
const MAX_UPLOAD_BYTES = 128 * 2 ** 20;
/** In a message. More are counted. */
const MAX_NAMED = 5;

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
export function pickFiles(what: 'files' | 'folder' | 'zip'): Promise<Files> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: what !== 'zip',
    accept: what === 'zip' ? '.zip' : '',
    webkitdirectory: what === 'folder',
  });
  input.click();
  return new Promise((resolve) => {
    input.onchange = () =>
      resolve(new Map([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])));
    input.oncancel = () => resolve(new Map());
  });
}

/** Shows its progress in the panel for such files. */
export async function upload<T>(
  { shelf, dock }: Editor,
  files: Files,
  send: (report: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  dock.set([...files.keys()].every(looksLikeScript) ? 'Scripts' : 'Art');
  if (shelf.progress.get()) throw new Error('Wait for the import that is under way.');
  refuseTooMany(files.size);
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  if (bytes > MAX_UPLOAD_BYTES) {
    throw new Error(`These files are ${mebibytes(bytes)}, and an import holds at most ${mebibytes(MAX_UPLOAD_BYTES)}.`);
  }
  shelf.refusals.set([]);
  shelf.warnings.set([]);
  const report = (fraction: number): void => shelf.progress.set({ files: files.size, fraction });
  report(0);
  return send(report).finally(() => shelf.progress.set(null));
}

const isReplacement = ({ arrival, asset }: Match): boolean => asset !== undefined && asset.sha256 !== arrival.sha256;

/** Gives the matches again, without the assets that are to be kept. */
function askWhichToReplace(matches: Match[]): Promise<Match[] | null> {
  const chosen = (form: FormData): Match[] =>
    matches.map((match, i) => (form.get(`asset-${i}`) === 'keep' ? { ...match, asset: undefined } : match));
  return ask<Match[]>((give) => (
    <Dialog
      title={`Replace ${listOf(new Set(matches.filter(isReplacement).map(({ kind }) => LISTS[kind])))} of the same name?`}
      action="Import"
      onSubmit={(form) => give(chosen(form))}
      onCancel={() => give(null)}
    >
      <p>What is replaced changes wherever it is used, and those keep their settings.</p>
      {matches.map(
        (match, i) =>
          isReplacement(match) && (
            <fieldset key={i} class="choice">
              <legend>
                {match.asset?.id} <small>by {match.arrival.file}</small>
              </legend>
              <label>
                <input type="radio" name={`asset-${i}`} value="replace" defaultChecked={match.sure} /> Replace it
              </label>
              <label>
                <input type="radio" name={`asset-${i}`} value="keep" defaultChecked={!match.sure} /> Keep both
              </label>
            </fieldset>
          ),
      )}
    </Dialog>
  ));
}

async function addScripts(editor: Editor, { scripts: arrivals }: Imported): Promise<void> {
  if (arrivals.length === 0) return;
  await editor.scripts.handIn();
  const { world } = editor;
  const fresh = arrivals.filter(({ file, sha256 }) => scriptAt(world, file)?.sha256 !== sha256);
  if (fresh.length === 0) return toast(`The draft had ${countOf(arrivals.length, 'script')} already.`);
  const what = countOf(fresh.length, 'script');
  editor.draft.edit(`Import ${what}`, () => withScriptFiles(world, fresh));
  const replaced = fresh.flatMap(({ file }) => scriptAt(world, file)?.id ?? []);
  const names = replaced.length > MAX_NAMED ? countOf(replaced.length, 'script') : listOf(replaced);
  toast(`Imported ${what}${replaced.length > 0 ? `, replacing ${names}. Undo brings the old text back` : ''}.`);
}

/** What the creator is choosing files for. */
export interface Purpose {
  kind: ArtKind;
  /** The id of the asset whose place the one file is to take. */
  replacing?: string;
}

/** Gives the ids that the draft now has for them. */
async function addArt(editor: Editor, imported: Imported, purpose?: Purpose): Promise<string[]> {
  const { world } = editor;
  const { replacing } = purpose ?? {};
  const found = (purpose ? [purpose.kind] : ART_KINDS).flatMap((kind): Match[] =>
    replacing === undefined
      ? matchAssets(kind, artOf(world, kind), imported[LISTS[kind]])
      : imported[LISTS[kind]].map((arrival) => ({ kind, arrival, asset: findById(artOf(world, kind), replacing) })),
  );
  if (replacing !== undefined && found.length !== 1)
    throw new Error(`Choose one ${purpose?.kind} to take the place of “${replacing}”.`);
  if (found.length === 0) return [];
  const matches = replacing === undefined && found.some(isReplacement) ? await askWhichToReplace(found) : found;
  if (!matches) return [];
  const fresh = matches.filter((match) => !match.asset || isReplacement(match));
  const known = matches.filter((match) => !fresh.includes(match));
  if (fresh.length > 0) editor.draft.edit(`Import ${countsOf(fresh)}`, (now) => withAssets(now, fresh));
  toast(
    [
      fresh.length > 0 && `Imported ${countsOf(fresh)}.`,
      known.length > 0 && `The draft had ${countsOf(known)} already.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  editor.shelf.warnings.set(
    matches.flatMap(({ arrival: { file, warnings = [] } }) => warnings.map((text) => `${file}: ${text}`)),
  );
  return matches.flatMap(
    ({ kind, arrival }) => artOf(editor.world, kind).findLast(({ sha256 }) => sha256 === arrival.sha256)?.id ?? [],
  );
}

/** Scripts go under their paths in the world. Gives the names of the code that is none, too. */
function sortOut(files: Files): { sent: Files; leftOut: string[] } {
  const paths = scriptPathsOf([...files.keys()]);
  const leftOut = [...files.keys()].filter((file) => looksLikeScript(file) && !paths.has(file));
  const wanted = [...files].filter(([path]) => !leftOut.includes(path));
  return { sent: new Map(wanted.map(([path, file]) => [paths.get(path) ?? path, file])), leftOut };
}

/** Art, scripts, and ZIP files of them. Gives the ids of the art. */
export async function importFiles(editor: Editor, files: Files | Promise<Files>, purpose?: Purpose): Promise<string[]> {
  const { shelf } = editor;
  try {
    const { sent, leftOut } = sortOut(await files);
    const others = leftOut.map((file) => `${file}: left out, since it seems to be types, a test or a tool`);
    if (sent.size === 0 && others.length > 0) throw new Error(others.join('\n'));
    if (sent.size === 0) return [];
    // A model comes with files of other kinds.
    const kind = purpose?.kind === 'model' ? undefined : purpose?.kind;
    const imported = await upload(editor, sent, (report) => editor.authoring.import(sent, report, kind));
    shelf.refusals.set([
      ...imported.refused.map(({ file, message }) => (message.includes(file) ? message : `${file}: ${message}`)),
      ...imported.unused.map((file) => `${file}: left out, since nothing needs it`),
      ...others,
    ]);
    if (!purpose) await addScripts(editor, imported);
    return await addArt(editor, imported, purpose);
  } catch (error) {
    if (editor.dock.get() !== 'Scripts') editor.dock.set('Art');
    shelf.refusals.set([messageOf(error)]);
    return [];
  }
}
