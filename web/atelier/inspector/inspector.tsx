import { Hand, Trash2 } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { makeCarried } from '../actions/adding.ts';
import { remove } from '../actions/objects.ts';
import { deleteScript } from '../actions/scripts.ts';
import { useEditor, worldPageOf } from '../editor.ts';
import { KIND_ICONS, objectIcon } from '../panels/object-icon.ts';
import { WORLD_PAGES } from '../panels/places.tsx';
import { keyOf } from '../typing.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { attempt } from '../ui/messages.ts';
import { namesOf } from '../ui/words.ts';
import { type JsonObject, type Path, valueAt } from '../world/json.ts';
import { roleOf } from '../world/roles.ts';
import { type Address, type Asset, holderOf, isArt, type Script } from '../world/world.ts';
import { ArtDetails } from './art-details.tsx';
import { Attention, bindEntities } from './binding.ts';
import { Cost } from './cost.tsx';
import { Keys } from './fields.tsx';
import { focusIn, keepFocusIn } from './focus.ts';
import { PrefabDetails } from './prefab-details.tsx';
import { ScriptDetails } from './script-details.tsx';

/** Brings the field, or the nearest that holds it, into view with the keyboard in it. */
function showField(panel: HTMLElement, field: Path): void {
  const found = panel.querySelector(`[data-field="${CSS.escape(field.join('.'))}"]`);
  if (!found && field.length > 0) showField(panel, field.slice(0, -1));
  found?.scrollIntoView({ block: 'nearest' });
  if (found) focusIn(found);
}

function couldBeCarried(object: JsonObject): boolean {
  const hasLooks = ['shape', 'model', 'parts'].some((key) => object[key]);
  const isFree = (roleOf(object) ?? 'pickup') === 'pickup' && !object.dialogue && !object.interactions;
  return hasLooks && isFree && !valueAt(object, ['pickup', 'equipment']);
}

function Subject({ addresses }: { addresses: readonly [Address, ...Address[]] }): VNode {
  const editor = useEditor();
  const { world } = useStore(editor.draft.state);
  const page = useStore(editor.worldPage);
  const [{ kind, id }, other] = addresses;
  const binding = bindEntities(editor, addresses);
  const entity = (binding.values[0] ?? {}) as JsonObject;
  const only = (key: string): boolean => {
    if (kind === 'world') return worldPageOf(key) === page;
    return key === 'id' ? !other : !isArt(kind) && kind !== 'script';
  };
  const { label, icon } =
    kind === 'world'
      ? WORLD_PAGES[page]
      : { label: namesOf(addresses), icon: kind === 'object' ? objectIcon(entity) : KIND_ICONS[kind] };
  return (
    <>
      <header class="panel-head">
        <Icon of={icon} />
        <h2 class="name">{label}</h2>
        {kind !== 'world' && !other && <small>{kind}</small>}
        {kind === 'object' && !other && couldBeCarried(entity) && (
          <IconButton
            icon={Hand}
            label="Let travelers carry it"
            onClick={() => attempt(() => makeCarried(editor, id))}
          />
        )}
        {kind !== 'world' && (
          <IconButton
            icon={Trash2}
            label={`Delete ${label}`}
            disabled={kind === 'place' && world.places.length === 1}
            onClick={() =>
              attempt(() => (kind === 'script' ? deleteScript(editor, entity as Script) : remove(editor, addresses)))
            }
          />
        )}
      </header>
      <div class="properties">
        <Keys of={binding} only={only} />
        {isArt(kind) && <ArtDetails kind={kind} asset={entity as Asset} />}
        {kind === 'prefab' && <PrefabDetails prefab={id} />}
        {(kind === 'place' || kind === 'prefab') && <Cost />}
        {kind === 'script' && <ScriptDetails of={binding} />}
      </div>
    </>
  );
}

/**
 * Another selection gets fresh fields, so that half-typed text goes to the entity that it was meant for. But from one
 * object to the next, fields that nobody is using are only filled anew, which is far quicker.
 */
function useFieldsKey(panel: HTMLElement | null, { kind }: Address): symbol {
  const { subject, typing } = useEditor();
  const shown = useRef({ subject, kind, key: subject }).current;
  const isInUse = typing.entries.get().length > 0 || panel?.matches(':focus-within, :active');
  if (subject !== shown.subject && (isInUse || kind !== 'object' || shown.kind !== 'object')) shown.key = subject;
  return Object.assign(shown, { subject, kind }).key;
}

export function Inspector(): VNode {
  const editor = useEditor();
  const panel = useRef<HTMLElement>(null);
  const [selection, place, sought] = [useStore(editor.selection), useStore(editor.place), useStore(editor.sought)];
  const [first = holderOf(place), ...others] = selection;
  const addresses = [first, ...others] as const;
  const fieldsKey = useFieldsKey(panel.current, first);
  const fault = useStore(editor.stage.fault);
  const atFault = addresses.some(
    ({ kind, id, place: at }) => kind === fault?.address.kind && id === fault.address.id && at === fault.address.place,
  );
  const refused = useStore(editor.typing.entries)
    .filter((typed) => typed.problem && keyOf(typed) === keyOf({ ...typed, addresses }))
    .map(({ path, problem = '' }) => ({ field: path, cause: problem }));
  const faults = [...(atFault && fault ? [fault] : []), ...refused];
  useLayoutEffect(() => (panel.current ? keepFocusIn(panel.current) : undefined), []);
  useLayoutEffect(() => {
    if (!sought || !panel.current) return;
    showField(panel.current, sought);
    editor.sought.set(null);
  }, [sought]);
  return (
    <aside ref={panel} class="inspector" aria-label="Inspector" tabIndex={-1}>
      <Attention.Provider value={{ addresses, faults, sought: sought ?? undefined }}>
        <Subject key={fieldsKey} addresses={addresses} />
      </Attention.Provider>
    </aside>
  );
}
