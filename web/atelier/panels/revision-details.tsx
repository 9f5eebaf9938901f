import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { restoreEntity, restoreWorld } from '../actions/history.ts';
import type { SavedChange } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { askRelease } from '../releases/release-dialog.tsx';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { ValueText } from '../ui/value-text.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { ownPart } from '../world/changes.ts';
import { differences, type JsonObject } from '../world/json.ts';
import { findIn } from '../world/restoring.ts';
import { entityAt, type World } from '../world/world.ts';
import { publish } from './playtests.tsx';
import { ScriptDiff } from './script-diff.tsx';

const CHANGE_WORDS = { created: 'Added', removed: 'Removed', updated: 'Changed' };

function entityIn(world: World, change: SavedChange): JsonObject | undefined {
  const found = findIn(world, change);
  return found && ownPart(change.kind, entityAt(world, found));
}

function Comparison({
  change,
  revision,
  onClose,
}: {
  change: SavedChange;
  revision: number;
  onClose: () => void;
}): VNode {
  const { authoring } = useEditor();
  const { value: found, problem } = useLoaded(async () => {
    const side = async (number: number) =>
      number > 0 ? entityIn((await authoring.revision(number)).document, change) : undefined;
    const [before = {}, after = {}] = await Promise.all([side(revision - 1), side(revision)]);
    return differences(before, after);
  }, []);
  const text = change.kind === 'script' ? found?.find(({ path }) => path[0] === 'sha256') : undefined;
  const rows = found?.filter((row) => row !== text);
  return (
    <Dialog title={`${change.id || 'The world'} in revision ${revision}`} wide onCancel={onClose}>
      {problem && <p class="bad">{problem}</p>}
      <table class="comparison" hidden={rows?.length === 0}>
        <thead>
          <tr>
            <td />
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          {rows?.map(({ path, before, after }) => (
            <tr key={path.join()}>
              <th>{path.join(' › ')}</th>
              <td>
                <ValueText value={before} />
              </td>
              <td>
                <ValueText value={after} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {text && <ScriptDiff before={text.before as string | undefined} after={text.after as string | undefined} />}
    </Dialog>
  );
}

function ChangeRow({ change, revision }: { change: SavedChange; revision: number }): VNode {
  const editor = useEditor();
  const name = change.id || 'the world';
  const keys = change.keys.map((key) => (change.kind === 'script' && key === 'sha256' ? 'text' : key));
  const restore = (label: string, from: number): VNode => (
    <button
      class="link"
      type="button"
      aria-label={`${label}: ${name}`}
      title={`Makes ${name} in the draft as it was in revision ${from}`}
      onClick={() => attempt(() => restoreEntity(editor, change, from))}
    >
      {label}
    </button>
  );
  return (
    <div class="row">
      <small class={`change ${change.change}`}>{CHANGE_WORDS[change.change]}</small>
      <button
        class="name"
        type="button"
        title="Compare before and after"
        onClick={() => ask((give) => <Comparison change={change} revision={revision} onClose={() => give(null)} />)}
      >
        {name}{' '}
        <small>{[change.kind !== 'object' && change.id && change.kind, ...keys].filter(Boolean).join(', ')}</small>
      </button>
      {change.change !== 'created' && revision > 1 && restore('Restore as before', revision - 1)}
      {change.change !== 'removed' && restore('Restore', revision)}
    </div>
  );
}

export function RevisionDetails({ revision }: { revision: number }): VNode {
  const editor = useEditor();
  const { value, problem } = useLoaded(() => editor.authoring.changes(revision), [revision]);
  const [selected, other] = useStore(editor.selection);
  return (
    <section class="revision" aria-label={`Revision ${revision}`}>
      <div class="actions">
        <b>Revision {revision}</b>
        <button class="button" type="button" onClick={() => attempt(() => restoreWorld(editor, revision))}>
          Restore world
        </button>
        {selected?.kind === 'object' && !other && (
          <button
            class="button"
            type="button"
            onClick={() => attempt(() => restoreEntity(editor, selected, revision, true))}
          >
            Restore selected
          </button>
        )}
        <button
          class="button"
          type="button"
          title="Publishes this revision as a playtest"
          onClick={() => attempt(() => publish(editor, revision))}
        >
          Publish
        </button>
        <button
          class="button"
          type="button"
          title="Puts this revision into the public rooms, after a dry run"
          data-once
          onClick={() => askRelease(editor, { revision })}
        >
          Release…
        </button>
      </div>
      <VirtualList
        key={revision}
        class="changes"
        data-empty={problem ?? (value?.changes.length === 0 ? 'Nothing changed.' : undefined)}
        rows={value?.changes ?? []}
        row={(change, index) => <ChangeRow key={index} change={change} revision={revision} />}
      />
    </section>
  );
}
