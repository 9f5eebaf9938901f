import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { requestJson } from '../../common/api.ts';
import { useStorePart } from '../../common/store.ts';
import type { Game } from '../game.ts';
import type { Session } from '../session.ts';
import { keepFocus } from '../ui/action-button.tsx';
import { useMe } from '../ui/menus/account.tsx';

const REPORTS_POLL_MS = 15_000;

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

/** Zero unless the player is a moderator. It does not ask while the list itself is open. */
function useOpenReports(session: Session, isListOpen: boolean): number {
  const isModerator = useMe(session).account?.moderator;
  const [count, setCount] = useState(0);
  useEffect(() => {
    if (!isModerator || isListOpen) return;
    const ask = (): Promise<void> =>
      requestJson<{ count: number }>('/api/moderation/reports?limit=0', {
        headers: session.visitor.get()?.headers,
      }).then(
        (reports) => setCount(reports.count),
        () => undefined,
      );
    const timer = setInterval(ask, REPORTS_POLL_MS);
    void ask();
    return () => clearInterval(timer);
  }, [session, isModerator, isListOpen]);
  return isModerator ? count : 0;
}

export function PeopleButton({ game: { session, input }, travelers }: { game: Game; travelers: number }): VNode {
  const reports = useOpenReports(
    session,
    useStorePart(input.panel, (panel) => panel === 'people'),
  );
  return (
    <button class="company" type="button" title="People" onMouseDown={keepFocus} onClick={() => input.act('people')}>
      <span>{counted(travelers, 'traveler')}</span>
      {reports > 0 && <strong> · {counted(reports, 'report')}</strong>}
    </button>
  );
}
