import { Code } from 'lucide';
import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import { reparent } from '../actions/objects.ts';
import { addScript } from '../actions/scripts.ts';
import type { ModelFacts } from '../answers.ts';
import { type Editor, useEditor } from '../editor.ts';
import { askText } from '../ui/dialogs.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { statesOf } from '../world/graphs.ts';
import { isAmong } from '../world/hierarchy.ts';
import { type Json, type JsonObject, type Value, valueAt, withKeys } from '../world/json.ts';
import { candidates } from '../world/references.ts';
import { mayBeSolid } from '../world/roles.ts';
import type { Reference } from '../world/schema.ts';
import { layersOf } from '../world/sculpting.ts';
import { type ArtKind, findById, isArt } from '../world/world.ts';
import { type Binding, common, MIXED, rootOf } from './binding.ts';
import { type Option, Select } from './inputs.tsx';
import type { Surroundings } from './layout.ts';

/** No flag is called this, since an id is text. */
const NEW_FLAG: Option = { value: null, label: 'New flag…' };
const NEW_SCRIPT: Option = { value: null, label: 'New script…' };

/** For a bone that was found wrongly. */
const NO_NODE: Option = { value: 'none', label: 'No node' };
const IMPORT: Option = { value: null, label: 'Import…' };

/** The value of the nearest key of this name around a field. */
function nearest(binding: Binding | undefined, key: string): Value {
  if (!binding) return undefined;
  const value = common(binding.values.map((each) => valueAt(each, [key])));
  return value === MIXED ? undefined : (value ?? nearest(binding.parent, key));
}

/** The hash of the model whose clips, nodes and materials a field names. */
function modelOf(editor: Editor, binding: Binding): string | undefined {
  const [top, key] = binding.path;
  // An attachment's node is the traveler's, and so is the clip of a cue that names no model.
  const own =
    top === 'traveler' && key === 'attachments' && binding.path.length < 5 ? undefined : nearest(binding, 'model');
  const id = own ?? (top === 'traveler' || top === 'cues' ? editor.world.traveler?.model : undefined);
  return typeof id === 'string' ? findById(editor.world.models, id)?.sha256 : undefined;
}

/** Of the graph's layer that a field is in. */
const statesAround = (binding: Binding): string[] => statesOf({ states: nearest(binding, 'states') ?? [] });

/** What the selection can be put inside. */
function* possibleParents({ objects, selectedIds }: Editor): Generator<Option> {
  const selected = new Set(selectedIds);
  for (const object of objects)
    if (!isAmong(objects, selected, object) && mayBeSolid(object)) yield { value: object.id, label: object.id };
}

/** A clip without a name goes by its index. */
function choicesFor(editor: Editor, reference: Reference, facts?: ModelFacts): Json[] {
  if (reference === 'clip') return facts?.clips.map(({ name }, index) => name ?? index) ?? [];
  if (reference === 'node') return facts?.nodes ?? [];
  if (reference === 'material') return facts?.materials ?? [];
  if (reference === 'object') return Array.from(possibleParents(editor), ({ value }) => value);
  const all = candidates(editor.world, reference, editor.place.get());
  if (reference === 'script') {
    // While a script has a fault, the engine cannot tell which ones objects can have.
    const { declarations, fault } = editor.stage;
    const isDeclared = (id: string): boolean => declarations.get().some((each) => each.id === id);
    return (fault.get()?.code ? all : all.filter(isDeclared)).toReversed();
  }
  return all;
}

/** What a new value under this binding can refer to. */
export async function surroundingsOf(editor: Editor, binding: Binding): Promise<Surroundings> {
  const sha256 = modelOf(editor, binding);
  const facts = sha256 === undefined ? undefined : await editor.shelf.facts('model', sha256);
  const owner = String(valueAt(rootOf(binding).values[0], ['id']));
  const choices = (reference: Reference): Json[] =>
    reference === 'state' ? statesAround(binding) : choicesFor(editor, reference, facts);
  return { owner, candidates: choices };
}

async function pickNewFlag(editor: Editor, binding: Binding): Promise<void> {
  const flag = await askText('New flag', 'Its name, such as “bell-rung”', 'Add the flag', String);
  if (flag === null) return;
  const gesture = {};
  editor.draft.edit(
    `Add ${flag}`,
    (world) => ({ ...world, flags: [...new Set([...(world.flags ?? []), flag])] }),
    gesture,
  );
  binding.update(() => flag, gesture);
}

async function pickImport(editor: Editor, binding: Binding, kind: ArtKind): Promise<void> {
  const [id] = await importFiles(editor, pickFiles('files'), { kind });
  if (id !== undefined) binding.update(() => id);
}

/** Of the props, those stay that this script declares too. */
function pickScript(editor: Editor, of: Binding, id: string, gesture?: unknown): void {
  const declared = editor.stage.declarations.get().find((each) => each.id === id)?.props ?? [];
  const edit = (old: Value): Value => {
    const kept = Object.entries(valueAt(old, ['props']) ?? {}).filter(([key]) =>
      declared.some(([name]) => name === key),
    );
    return kept.length > 0 ? { id, props: Object.fromEntries(kept) } : { id };
  };
  of.parent?.update(edit, gesture);
}

/** `of` is the `id` of an object's `script`. */
export async function pickNewScript(editor: Editor, of: Binding): Promise<void> {
  const gesture = {};
  const script = await addScript(editor, String(valueAt(rootOf(of).values[0], ['id'])), gesture);
  if (script) pickScript(editor, of, script.id, gesture);
}

function ScriptPicker({ of }: { of: Binding }): VNode {
  const editor = useEditor();
  useStore(editor.stage.declarations);
  const value = common(of.values);
  const script = typeof value === 'string' ? findById(editor.world.scripts, value) : undefined;
  const options = choicesFor(editor, 'script').map((id) => ({ value: id, label: String(id) }));
  const pick = (id: Value): unknown => (id === null ? pickNewScript(editor, of) : pickScript(editor, of, String(id)));
  return (
    <>
      <Select
        path={of.path}
        label={of.title}
        value={value}
        options={[...options, NEW_SCRIPT]}
        onPick={(picked) => attempt(() => pick(picked))}
      />
      {script && <IconButton icon={Code} label={`Open ${script.id}`} onClick={() => editor.openScript({ script })} />}
    </>
  );
}

function ParentPicker({ of }: { of: Binding }): VNode {
  const editor = useEditor();
  return (
    <Select
      path={of.path}
      label={of.title}
      value={common(of.values)}
      options={{ [Symbol.iterator]: () => possibleParents(editor) }}
      optional={!of.required}
      onPick={(picked) => attempt(() => reparent(editor, editor.selectedIds, picked as string | undefined))}
    />
  );
}

export function ReferencePicker({ of }: { of: Binding }): VNode {
  const reference = of.schema['x-ref'] ?? 'object';
  if (reference === 'object') return <ParentPicker of={of} />;
  return reference === 'script' ? <ScriptPicker of={of} /> : <Picker of={of} reference={reference} />;
}

function Picker({ of, reference }: { of: Binding; reference: Reference }): VNode {
  const editor = useEditor();
  const sha256 = ['clip', 'node', 'material'].includes(reference) ? modelOf(editor, of) : undefined;
  const { value: facts } = useLoaded(
    () => (sha256 === undefined ? undefined : editor.shelf.facts('model', sha256)),
    [sha256],
  );
  const local =
    reference === 'layer' ? layersOf(nearest(of, 'terrain')) : reference === 'state' ? statesAround(of) : [];
  const bone = of.schema['x-bone'];
  const options = [
    ...new Set([...choicesFor(editor, reference, facts), ...local, ...(of.schema['x-built-in'] ?? [])]),
  ].map((value): Option => ({ value, label: typeof value === 'number' ? `Clip ${value}` : String(value) }));
  if (bone) options.unshift(NO_NODE);
  const pick = (value: Value): unknown => {
    if (value === null) return isArt(reference) ? pickImport(editor, of, reference) : pickNewFlag(editor, of);
    if (reference === 'prefab')
      return of.parent?.update(
        (old) => withKeys(old as JsonObject, { prefab: value, overrides: undefined }),
        undefined,
        of.title,
      );
    return of.update(() => value);
  };
  const value = common(of.values);
  return (
    <Select
      path={of.path}
      label={of.title}
      value={typeof value === 'number' ? (options[value]?.value ?? value) : value}
      options={reference === 'flag' ? [...options, NEW_FLAG] : isArt(reference) ? [...options, IMPORT] : options}
      optional={!of.required}
      none={bone && (facts?.bones[bone] ? `Found: ${facts.bones[bone]}` : 'Not found')}
      onPick={(picked) => attempt(() => pick(picked))}
    />
  );
}
