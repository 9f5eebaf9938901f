import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';
import { clamp } from '../../common/clamp.ts';
import { useStore } from '../../common/store.ts';
import type { Revision, RevisionPage } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { isSameSave } from '../draft/state.ts';
import { useEditor } from '../editor.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';
import { RevisionDetails } from './revision-details.tsx';

type Listed = RevisionPage['revisions'][number];

interface RevisionRowProps {
  stamp: Listed;
  chosen: boolean;
  released: boolean;
  onChoose: () => void;
}

function RevisionRow({ stamp, chosen, released, onChoose }: RevisionRowProps): VNode {
  const live = isSameSave(stamp, useStore(useEditor().room.state)?.active ?? undefined);
  return (
    <button class="stamp" type="button" disabled={!stamp.kept} aria-current={chosen} onClick={onChoose}>
      <b>{stamp.revision}</b>
      <span class="name" title={stamp.note}>
        {stamp.note || <i class="muted">{stamp.kept ? 'No note' : 'Not kept'}</i>}
      </span>
      {(live || released) && <small class="good">{released ? 'released' : 'live'}</small>}
      <small class="byline">{[stamp.author, moment(stamp.savedAt)].filter(Boolean).join(' · ')}</small>
    </button>
  );
}

/** From the latest, page by page, down to that revision at least. */
async function listDownTo(authoring: Authoring, latest: Revision, oldest: number): Promise<RevisionPage> {
  let all: RevisionPage = { revisions: [], next: latest.revision + 1 };
  while (all.next !== null && all.next > Math.min(oldest, latest.revision)) {
    const { revisions, next } = await authoring.revisions(all.next);
    all = { revisions: [...all.revisions, ...revisions], next };
  }
  return all;
}

/** The list stays while it is loaded again, so that a save neither scrolls it nor hides the chosen revision. */
export function History(): VNode {
  const { authoring, opened } = useEditor();
  const latest = useStore(opened.head);
  const released = usePolled(() => authoring.releases()).value?.current;
  const [picked, setPicked] = useState<Listed | null>(null);
  const [wanted, setWanted] = useState(Number.POSITIVE_INFINITY);
  const [{ list, problem }, setLoaded] = useState<{ list?: RevisionPage; problem?: string }>({});
  const oldest = Math.min(wanted, picked?.revision ?? wanted);
  useEffect(() => {
    let current = true;
    listDownTo(authoring, latest, oldest).then(
      (list) => current && setLoaded({ list }),
      (error) => current && setLoaded((before) => ({ ...before, problem: messageOf(error) })),
    );
    return () => {
      current = false;
    };
  }, [latest, wanted]);

  const chosen = list?.revisions.find((stamp) => isSameSave(stamp, picked ?? undefined)) ?? list?.revisions[0];
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [box, row] = [element.current, element.current?.querySelector<HTMLElement>('[aria-current=true]')];
    if (box && row)
      box.scrollTop = clamp(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight, row.offsetTop);
  }, [list?.revisions[0]?.revision]);
  const next = list?.next;
  return (
    <div class="history">
      <section ref={element} class="stamps" aria-label="Revisions">
        {problem && <p class="empty bad">{problem}</p>}
        {list?.revisions.map((stamp) => (
          <RevisionRow
            key={stamp.revision}
            stamp={stamp}
            chosen={stamp === chosen}
            released={isSameSave(stamp, released)}
            onChoose={() => setPicked(stamp)}
          />
        ))}
        {next && (
          <button class="link" type="button" onClick={() => setWanted(next - 1)}>
            Show older revisions
          </button>
        )}
      </section>
      {chosen && <RevisionDetails key={chosen.hash} revision={chosen.revision} />}
    </div>
  );
}
