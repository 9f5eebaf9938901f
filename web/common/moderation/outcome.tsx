import type { VNode } from 'preact';
import { useStore } from '../store.ts';
import type { Desk } from './desk.ts';

/** What the latest action came to. */
export function Outcome({ desk }: { desk: Desk }): VNode {
  const outcome = useStore(desk.outcome);
  return (
    <p role="status" class={outcome?.failed ? 'outcome bad' : 'outcome'}>
      {outcome?.text}
    </p>
  );
}
