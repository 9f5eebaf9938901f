import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ApiError, messageOf } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { save } from '../actions/drafts.ts';
import type { Released, ReleaseRequest } from '../answers.ts';
import { type Editor, useEditor } from '../editor.ts';
import { nameOf } from '../rooms/room-dialogs.tsx';
import { type Answer, ask, Dialog } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { LIVE_POLL_MS, usePolled } from '../ui/use-polled.ts';
import { countOf } from '../ui/words.ts';
import { DryRunReport } from './dry-run.tsx';
import { Progress } from './progress.tsx';

/** Says what the draft has that the release will not. */
function LeftOut({ revision, onChoose }: { revision: number; onChoose: (revision: number) => void }): VNode | null {
  const editor = useEditor();
  const { unsaved } = useStore(editor.draft.state);
  const latest = useStore(editor.opened.head).revision;
  const [problem, setProblem] = useState('');
  const work = unsaved.length > 0 ? countOf(unsaved.length, 'unsaved change') : editor.hasTypedText && 'unsaved text';
  const saveFirst = (): Promise<unknown> =>
    save(editor).then(
      (saved) => saved && onChoose(saved.revision),
      (error) => setProblem(asSentence(messageOf(error))),
    );
  if (!work && latest <= revision) return null;
  return (
    <div class="outcome busy left-out">
      <p role="note">
        {latest > revision && `Revision ${revision} is not the latest save: that is revision ${latest}. `}
        {work && `Your ${work} will not be released. `}
        <span class="bad">{problem}</span>
      </p>
      <button class="button" type="button" data-once onClick={() => (work ? saveFirst() : onChoose(latest))}>
        {work ? 'Save, and use that' : 'Use the latest'}
      </button>
    </div>
  );
}

/** The keyboard lands on a radio button, where a second Enter would release before the dry run has been read. */
function holdEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}

function Audience({ room, onChoose }: { room?: string; onChoose: (room?: string) => void }): VNode {
  const { authoring, hosted } = useEditor();
  const rooms = useLoaded(() => authoring.rooms(0), []).value?.rooms.filter((each) => each.public);
  return (
    <>
      <fieldset class="choice" onKeyDown={holdEnter}>
        <label>
          <input type="radio" name="audience" checked={!room} onChange={() => onChoose()} /> All public rooms
          <small>People play on, and nobody reloads.</small>
        </label>
        <label>
          <input type="radio" name="audience" checked={!!room} onChange={() => onChoose(hosted.room)} /> One room first
          <small>The others wait until you release to all.</small>
        </label>
      </fieldset>
      {room && (
        <label class="field">
          <span>Which room</span>
          <select value={room} onChange={(event) => onChoose(event.currentTarget.value)}>
            {rooms?.map((each) => (
              <option key={each.id} value={each.id}>
                {nameOf(each)}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

/** It keeps to the revision that it was opened on, so that a colleague's save is never released unseen. */
function PlanDialog({ first, give }: { first: ReleaseRequest; give: Answer<Released> }): VNode {
  const { authoring, hosted } = useEditor();
  const [request, setRequest] = useState(first);
  const [tries, setTries] = useState(0);
  const { revision, room } = request;
  const { value: run, problem } = useLoaded(() => authoring.tryRelease(request), [revision, room, tries]);
  const force = (run?.failures.length ?? 0) > 0;
  const release = async (): Promise<void> => {
    try {
      give(await authoring.release({ ...request, force }));
    } catch (error) {
      // Players have changed something since the dry run.
      if (error instanceof ApiError && error.status === 422) setTries(tries + 1);
      throw error;
    }
  };
  return (
    <Dialog
      title={`Release revision ${revision} of “${hosted.id}”`}
      action={force ? 'Release anyway' : `Release to ${room ? 'this room' : 'all rooms'}`}
      danger={force}
      disabled={!run}
      onSubmit={release}
      onCancel={() => give(null)}
    >
      <Audience room={room} onChoose={(chosen) => setRequest({ revision, room: chosen })} />
      <LeftOut revision={revision} onChoose={(chosen) => setRequest((now) => ({ ...now, revision: chosen }))} />
      <div class="dry-run">
        {run && <DryRunReport run={run} />}
        {problem && (
          <p class="outcome bad" role="alert">
            The dry run did not finish. {asSentence(problem)}{' '}
            <button class="button" type="button" onClick={() => setTries(tries + 1)}>
              Try again
            </button>
          </p>
        )}
        {!run && !problem && <p class="outcome busy">Trying it on the rooms and the players as they are now…</p>}
      </div>
    </Dialog>
  );
}

function ProgressDialog({ begun, onClose }: { begun: Released; onClose: () => void }): VNode {
  const { authoring, hosted } = useEditor();
  const { release } = begun;
  const { value, problem } = usePolled(() => authoring.releases(), LIVE_POLL_MS);
  const later = value?.releases.find(({ number }) => number > release.number);
  const progress = value?.progress ?? begun.progress;
  const room = useLoaded(() => (release.room ? authoring.room(release.room) : undefined), []).value;
  const link = release.room ? room?.url : hosted.url;
  return (
    <Dialog title={`Release of revision ${release.revision}`} onCancel={onClose}>
      {later ? (
        <p class="outcome busy" role="status">
          Since then, {later.by || 'the owner'} has released revision {later.revision}.
        </p>
      ) : (
        <Progress release={release} progress={progress} />
      )}
      {problem && <p class="bad">{asSentence(problem)} The release goes on when it is back.</p>}
      {link && <LinkBox label="Link to play it" path={link} />}
      <p class="muted">
        Under Releases you can follow it{release.room && ', release it to all rooms'}, or roll it back.
      </p>
    </Dialog>
  );
}

/** Shows the dry run, and then the release as it goes. Unless told, it is of the latest save, for all rooms. */
export async function askRelease(editor: Editor, request?: ReleaseRequest): Promise<void> {
  const first = request ?? { revision: editor.opened.head.get().revision };
  const begun = await ask<Released>((give) => <PlanDialog first={first} give={give} />);
  if (!begun) return;
  editor.dock.set('Releases');
  await ask((give) => <ProgressDialog begun={begun} onClose={() => give(null)} />);
}
