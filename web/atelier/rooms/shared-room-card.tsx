import type { VNode } from 'preact';
import { Facts } from '../../common/facts.tsx';
import { pageUrl } from '../../common/site.ts';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { ApplyPolicy, Check, Development, Obstacle, Revision } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { confirmDanger } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { usePolled } from '../ui/use-polled.ts';
import { countOf, mebibytes } from '../ui/words.ts';
import { locate } from '../world/scripts.ts';

const RESTART = {
  label: 'Restart the room…',
  hint: 'The story starts over, with everyone at the entry',
  policy: { restart: true },
};

const REMEDIES: Partial<Record<Obstacle, { label: string; hint: string; policy: ApplyPolicy }>> = {
  straggler: {
    label: 'Apply with catch-up',
    hint: 'Nobody waits for players who are not ready; they catch up on their own',
    policy: { stragglers: 'catch-up' },
  },
  overlap: {
    label: 'Apply with move-aside',
    hint: 'Players who are in the way are moved to the nearest free ground',
    policy: { overlap: 'move-aside' },
  },
  incompatible: RESTART,
  script: RESTART,
};

interface Standing {
  text: string;
  tone: 'good' | 'busy' | 'bad';
  obstacle?: Obstacle | null;
}

function pending(check: Check | null): string {
  const { created, updated, removed } = check?.changes ?? {};
  const counts = Object.entries({ new: created, changed: updated, removed }).filter(([, ids]) => ids?.count);
  return counts.length > 0 ? ` ${counts.map(([word, ids]) => `${ids?.count} ${word}`).join(', ')}.` : '';
}

function standingOf(saved: Revision, { active, operation, problem }: Development, check: Check | null): Standing {
  if (problem) return { text: asSentence(problem), tone: 'bad' };
  if (operation?.state === 'preparing') {
    return { text: `Preparing: ${operation.ready} of ${operation.participants} players ready.`, tone: 'busy' };
  }
  if (active?.hash === saved.hash) return { text: 'The saved revision is live.', tone: 'good' };
  if (check?.obstacle === 'incompatible') {
    const text = `The running room cannot take this revision. ${asSentence(check.reason ?? '')}`;
    return { text, tone: 'bad', obstacle: check.obstacle };
  }
  if (operation?.state === 'rejected' && operation.hash === saved.hash) {
    // A script's reason begins with its path.
    const text =
      operation.obstacle === 'script'
        ? `The last apply was rejected, since a script could not migrate the room’s state. ${operation.reason}`
        : `The last apply was rejected. ${asSentence(operation.reason ?? '')}`;
    return { text, tone: 'bad', obstacle: operation.obstacle };
  }
  return {
    text: active ? `The saved revision is not live yet.${pending(check)}` : 'The room has not been started.',
    tone: 'busy',
  };
}

function RevisionName({ of }: { of: Revision }): VNode {
  return (
    <>
      Revision {of.revision} <code class="muted">{of.hash.slice(0, 8)}</code>
    </>
  );
}

function Remedy({ obstacle, saved }: { obstacle: Obstacle; saved: Revision }): VNode | null {
  const { room } = useEditor();
  const applying = useStore(room.applying);
  const remedy = REMEDIES[obstacle];
  if (!remedy) return null;
  const apply = async (): Promise<void> => {
    const warning =
      'Flags, doors, items, props and the scripts’ state go back to how they began, and every traveler returns to the entry. This cannot be undone.';
    if (remedy.policy.restart && !(await confirmDanger('Restart the shared room?', warning, 'Restart the room')))
      return;
    await room.apply(saved, remedy.policy);
  };
  return (
    <button class="button" type="button" title={remedy.hint} disabled={applying} onClick={apply}>
      {remedy.label}
    </button>
  );
}

/** `link` is the room's, with an invitation. */
function Controls({ state, link }: { state: Development; link: string | undefined }): VNode {
  const editor = useEditor();
  const { room, opened, draft } = editor;
  const [saved, check, applying] = [useStore(opened.head), useStore(room.check), useStore(room.applying)];
  const refusal = useStore(room.refusal);
  const { active, operation, history } = state;
  const { text, tone, obstacle } = standingOf(saved, state, check?.hash === saved.hash ? check : null);
  const preparing = operation?.state === 'preparing';
  const culprit = obstacle === 'script' ? locate(draft.world, operation?.reason ?? '') : undefined;
  const reminder = useStore(draft.state).unsaved.length > 0 && tone === 'good' ? ' Your unsaved changes are not.' : '';
  return (
    <>
      <Facts
        facts={{
          'Saved draft': <RevisionName of={saved} />,
          Live: active ? <RevisionName of={active} /> : 'Nothing yet',
        }}
      />
      <div class={`outcome ${refusal ? 'bad' : tone}`}>
        <p role="status">{refusal ? asSentence(refusal) : text + reminder}</p>
        {preparing && <progress max={operation.participants} value={operation.ready} aria-label="Players ready" />}
        {culprit && (
          <button class="button" type="button" onClick={() => editor.openScript(culprit)}>
            Go to the line
          </button>
        )}{' '}
        {obstacle && <Remedy obstacle={obstacle} saved={saved} />}
      </div>
      <div class="actions">
        <button
          class="button primary"
          type="button"
          disabled={applying || preparing || active?.hash === saved.hash || obstacle === 'incompatible'}
          onClick={() => room.apply(saved)}
        >
          {active ? 'Apply saved revision' : 'Start shared room'}
        </button>
        {link && (
          <a class="button" href={pageUrl(link)} target="_blank" rel="noreferrer">
            Join the room
          </a>
        )}
      </div>
      <p class="muted">
        History: {countOf(saved.revision, 'revision')} · Archive: {mebibytes(history.bytes)}
      </p>
      {link && (
        <div class="invitation">
          <span class="muted">Invite</span>
          <LinkBox label="Invitation link" path={link} />
        </div>
      )}
    </>
  );
}

/** It is asked for again and again, since a colleague may withdraw it. */
function RunningControls({ state }: { state: Development }): VNode {
  const { authoring } = useEditor();
  return <Controls state={state} link={usePolled(() => authoring.developmentInvitation()).value?.url} />;
}

export function SharedRoomCard(): VNode {
  const { room } = useEditor();
  const [state, everySave] = [useStore(room.state), useStore(room.appliesEverySave)];
  return (
    <section class="room" aria-label="Shared room">
      <header class="panel-head">
        <h2>Shared room</h2>
        <label class="check">
          <input
            type="checkbox"
            checked={everySave}
            onChange={(event) => room.appliesEverySave.set(event.currentTarget.checked)}
          />
          Apply on every save
        </label>
      </header>
      <div class="room-body">
        {state && (state.active ? <RunningControls state={state} /> : <Controls state={state} link={undefined} />)}
      </div>
    </section>
  );
}
