import { Eye, EyeOff, RotateCcw } from 'lucide';
import type { VNode } from 'preact';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { countOf, listOf } from '../ui/words.ts';
import { isObject, patchBetween, patched, type Value, valueAt, withValue } from '../world/json.ts';
import { membersOf } from '../world/prefabs.ts';
import { ENTITY_SCHEMAS } from '../world/schema.ts';
import type { WorldObject } from '../world/world.ts';
import { type Binding, common, MIXED } from './binding.ts';
import { FaultNote, Section } from './frames.tsx';

/** These make a member what it is. */
const FIXED_KEYS = ['id', 'parent', 'prefab', 'overrides'];

/** Draws some keys of an object. */
type KeysView = (props: { of: Binding; only: (key: string) => boolean }) => VNode;

/** It reads as the copies have the member, and stores only how that differs from the prefab's. */
function bindMember(overrides: Binding, member: WorldObject): Binding {
  const { id } = member;
  const asCopied = (all: Value): Value => patched(member, valueAt(all, [id]));
  return {
    schema: ENTITY_SCHEMAS.object,
    path: [...overrides.path, id],
    title: id,
    required: true,
    values: overrides.values.map(asCopied),
    update: (edit, gesture, title) =>
      overrides.update((all) => withValue(all, [id], patchBetween(member, edit(asCopied(all)))), gesture, title),
  };
}

function summaryOf(patch: Value | typeof MIXED): string {
  if (patch === MIXED) return 'these differ';
  return patch === null ? 'left out' : listOf(Object.keys(isObject(patch) ? patch : {}));
}

function Member({ overrides, member, Keys }: { overrides: Binding; member: WorldObject; Keys: KeysView }): VNode {
  const { id } = member;
  const of = bindMember(overrides, member);
  const patch = common(overrides.values.map((all) => valueAt(all, [id])));
  const set = (to: Value) => () => overrides.update((all) => withValue(all, [id], to));
  const tools = (
    <>
      {patch && <IconButton icon={RotateCcw} label={`Make ${id} as in the prefab`} onClick={set(undefined)} />}
      {patch === null ? (
        <IconButton icon={EyeOff} label={`Bring ${id} back`} onClick={set(undefined)} />
      ) : (
        <IconButton icon={Eye} label={`Leave ${id} out`} onClick={set(null)} />
      )}
    </>
  );
  const body = (): VNode =>
    of.values.includes(undefined) ? (
      <p class="muted">It is left out of this copy.</p>
    ) : (
      <Keys of={of} only={(key) => !FIXED_KEYS.includes(key)} />
    );
  return <Section of={of} summary={summaryOf(patch)} folded tools={tools} body={body} />;
}

/** Each object of a copy's prefab, to be changed in this copy alone. */
export function Overrides({ of, Keys }: { of: Binding; Keys: KeysView }): VNode | null {
  const editor = useEditor();
  const prefab = common(of.parent?.values.map((copy) => valueAt(copy, ['prefab'])) ?? []);
  if (typeof prefab !== 'string') return null;
  const members = membersOf(editor.world, prefab);
  const ids = members.map(({ id }) => id);
  const named = new Set(of.values.flatMap((all) => Object.keys(isObject(all) ? all : {})));
  const body = (): VNode => (
    <>
      <FaultNote of={of} showOwn={ids} />
      {[...named]
        .filter((id) => !ids.includes(id))
        .map((id) => (
          <button
            key={id}
            class="button add"
            type="button"
            onClick={() => of.update((all) => withValue(all, [id], undefined))}
          >
            Remove the override of “{id}”
          </button>
        ))}
      {members.map((member) => (
        <Member key={member.id} overrides={of} member={member} Keys={Keys} />
      ))}
      <button class="button add" type="button" onClick={() => editor.select([{ kind: 'prefab', id: prefab }])}>
        Open the prefab, to change every copy
      </button>
    </>
  );
  return <Section of={of} summary={named.size > 0 ? countOf(named.size, 'object') : 'none'} body={body} />;
}
