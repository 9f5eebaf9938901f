import { useEffect, useState } from 'preact/hooks';
import { ApiError, messageOf } from '../common/api.ts';
import type { Authoring, Development, Revision } from './authoring.ts';

const IDLE_POLL_MS = 2000;
const PREPARING_POLL_MS = 300;

export interface RoomState extends Development {
  saved: Revision;
}

export interface SharedRoom {
  /** The last state that the server gave. */
  state: RoomState | null;
  /** Why the state could not be refreshed, or why the last apply was refused. */
  problem: string;
  applying: boolean;
  apply: (saved: Revision) => Promise<void>;
}

/** Follows the shared room, which other editors and `darkwind apply` change too. */
export function useSharedRoom(authoring: Authoring, onKeyRefused: () => void): SharedRoom {
  const [state, setState] = useState<RoomState | null>(null);
  const [pollProblem, setPollProblem] = useState('');
  const [refusal, setRefusal] = useState('');
  const [applying, setApplying] = useState(false);

  const refresh = async (): Promise<void> => {
    try {
      const [saved, development] = await Promise.all([authoring.draft(), authoring.development()]);
      setState({ ...development, saved });
      setPollProblem('');
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) onKeyRefused();
      setPollProblem(messageOf(error));
    }
  };

  const preparing = state?.operation?.state === 'preparing';
  useEffect(() => {
    let stopped = false;
    const poll = async (): Promise<void> => {
      if (stopped) return;
      await refresh();
      setTimeout(poll, preparing ? PREPARING_POLL_MS : IDLE_POLL_MS);
    };
    poll();
    return () => {
      stopped = true;
    };
  }, [authoring, preparing]);

  const apply = async (saved: Revision): Promise<void> => {
    setApplying(true);
    setRefusal('');
    await authoring.apply(saved).catch((error) => setRefusal(messageOf(error)));
    await refresh();
    setApplying(false);
  };
  return { state, problem: pollProblem || refusal, applying, apply };
}
