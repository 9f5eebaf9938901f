import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { restoreEntity, restoreWorld } from '../actions/drafts.ts';
import type { SavedChange, Stamp } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { attempt } from '../ui/toasts.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { ValueText } from '../ui/value-text.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { moment } from '../ui/words.ts';
import { ownPart } from '../world/changes.ts';
import { differences } from '../world/json.ts';
import { entityAt, findById, type World } from '../world/world.ts';
import { publish } from './playtests.tsx';

const CHANGE_WORDS = { created: 'Added', removed: 'Removed', updated: 'Changed' };

/** An object may have been in another place. */
function entityIn(world: World, change: SavedChange) {
  const moved = world.places.map(({ objects, templates = [] }) => findById([...objects, ...templates], change.id));
  return ownPart(
    change.kind,
    entityAt(world, change) ?? (change.place === undefined ? undefined : moved.find(Boolean)),
  );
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
  const { value: rows, problem } = useLoaded(async () => {
    const side = async (number: number) =>
      number > 0 ? entityIn((await authoring.revision(number)).document, change) : undefined;
    const [before = {}, after = {}] = await Promise.all([side(revision - 1), side(revision)]);
    return differences(before, after);
  }, []);
  return (
    <Dialog title={`${change.id || 'The world'} in revision ${revision}`} wide onCancel={onClose}>
      {problem && <p class="bad">{problem}</p>}
      <table class="comparison">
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
    </Dialog>
  );
}

function ChangeRow({ change, revision }: { change: SavedChange; revision: number }): VNode {
  const editor = useEditor();
  const name = change.id || 'the world';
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
        <small>
          {[change.kind !== 'object' && change.id && change.kind, ...change.keys].filter(Boolean).join(', ')}
        </small>
      </button>
      {change.change !== 'created' && revision > 1 && restore('Restore as before', revision - 1)}
      {change.change !== 'removed' && restore('Restore', revision)}
    </div>
  );
}

function Details({ revision }: { revision: number }): VNode {
  const editor = useEditor();
  const { value, problem } = useLoaded(() => editor.authoring.changes(revision), [revision]);
  const [selected, other] = useStore(editor.selection);
  return (
    <section class="revision" aria-label={`Revision ${revision}`}>
      <div class="actions">
        <button class="button" type="button" onClick={() => attempt(() => restoreWorld(editor, revision))}>
          Restore world
        </button>
        {selected?.kind === 'object' && !other && (
          <button class="button" type="button" onClick={() => attempt(() => restoreEntity(editor, selected, revision))}>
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

interface PageProps {
  before: number;
  chosen: number;
  onChoose: (revision: number) => void;
}

function RevisionRow({
  stamp,
  kept,
  chosen,
  onChoose,
}: { stamp: Stamp; kept: boolean } & Omit<PageProps, 'before'>): VNode {
  const live = useStore(useEditor().room.state)?.active?.revision === stamp.revision;
  return (
    <button
      class="stamp"
      type="button"
      disabled={!kept}
      aria-current={stamp.revision === chosen}
      onClick={() => onChoose(stamp.revision)}
    >
      <b>{stamp.revision}</b>
      <span class="name" title={stamp.note}>
        {stamp.note || <i class="muted">{kept ? 'No note' : 'Not kept'}</i>}
      </span>
      {live && <small class="good">live</small>}
      <small class="byline">{[stamp.author, moment(stamp.savedAt)].filter(Boolean).join(' · ')}</small>
    </button>
  );
}

/** The revisions before one, and a way to the next older page. */
function Page({ before, ...choice }: PageProps): VNode {
  const { authoring } = useEditor();
  const { value, problem } = useLoaded(() => authoring.revisions(before), [before]);
  const [more, setMore] = useState(false);
  return (
    <>
      {problem && <p class="empty bad">{problem}</p>}
      {value?.revisions.map((stamp) => (
        <RevisionRow key={stamp.revision} stamp={stamp} kept={stamp.kept} {...choice} />
      ))}
      {value?.next && more && <Page before={value.next} {...choice} />}
      {value?.next && !more && (
        <button class="link" type="button" onClick={() => setMore(true)}>
          Show older revisions
        </button>
      )}
    </>
  );
}

export function History(): VNode {
  const latest = useStore(useEditor().opened.head).revision;
  const [chosen, setChosen] = useState<number | null>(null);
  return (
    <div class="history">
      <section class="stamps" aria-label="Revisions">
        <Page before={latest + 1} chosen={chosen ?? latest} onChoose={setChosen} />
      </section>
      <Details revision={chosen ?? latest} />
    </div>
  );
}
