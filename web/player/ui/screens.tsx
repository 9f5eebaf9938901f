// What fills the window when the world does not.

import type { VNode } from 'preact';
import type { Profile, Status } from '../../bridge/messages.ts';
import { asSentence } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import type { Failure, WorldInfo } from '../preflight.ts';
import type { Session } from '../session.ts';
import { ProfileForm } from './profile-form.tsx';

export function EntryScreen({ world, onEnter }: { world: WorldInfo; onEnter: (profile: Profile) => void }): VNode {
  return (
    <main class="screen">
      <div class="card">
        <h1 class="world-title">{world.title}</h1>
        <ProfileForm coats={world.coats} submitLabel="Enter" onSubmit={onEnter} />
      </div>
    </main>
  );
}

function describeLoading(status: Status | null): string {
  if (!status) return 'Starting…';
  if (status.phase === 'connecting') return 'Connecting…';
  if (status.phase === 'reconnecting') return `${asSentence(status.reason || 'no connection')} Trying again…`;
  return status.phase === 'outdated' ? 'Fetching a new version…' : 'Loading the world…';
}

export function LoadingScreen({ session, title }: { session: Session; title: string | undefined }): VNode {
  const status = useStore(session.status);
  const engineProgress = status?.phase === 'playing' ? 1 : (status?.progress ?? 0);
  const shares = [status ? 1 : 0, engineProgress, useStore(session.viewProgress)];
  return (
    <main class="screen">
      <div class="loading">
        {title && <h1 class="world-title">{title}</h1>}
        <progress aria-label="Loading" max={shares.length} value={shares.reduce((sum, share) => sum + share)} />
        <p role="status">{describeLoading(status)}</p>
      </div>
    </main>
  );
}

export function FailureScreen({ session, failure }: { session: Session; failure: Failure }): VNode {
  return (
    <main class="screen">
      <div class="card" role="alert">
        <h1>{failure.heading}</h1>
        <p>{asSentence(failure.detail)}</p>
        {failure.stranded && (
          <p class="muted">
            It is still saved, and may work again once the world's makers have changed it. A new journey leaves it
            behind for good.
          </p>
        )}
        <button class="button primary" type="button" onClick={() => location.reload()}>
          Try again
        </button>
        {failure.stranded && (
          <button class="button" type="button" onClick={() => session.beginAnew()}>
            Begin a new journey
          </button>
        )}
      </div>
    </main>
  );
}
