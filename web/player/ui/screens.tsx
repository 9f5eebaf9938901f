// What fills the window when the world does not.

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Profile, Status } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import { recallProfile } from '../memory.ts';
import { addressFor } from '../options.ts';
import type { Failure, WorldInfo } from '../preflight.ts';
import type { Session } from '../session.ts';
import { BeginAnewButton, CompanyLink } from './company.tsx';
import { ProfileForm } from './profile-form.tsx';

interface EntryProps {
  session: Session;
  world: WorldInfo;
  onEnter: (profile: Profile) => void;
}

export function EntryScreen({ session, world, onEnter }: EntryProps): VNode {
  const [remembered] = useState(recallProfile);
  const chosen = useRef(remembered);
  return (
    <main class="screen">
      <div class="card">
        <h1 class="world-title">{world.title}</h1>
        <ProfileForm coats={world.coats} current={remembered} chosen={chosen} submitLabel="Enter" onSubmit={onEnter} />
        {world.offersSolo && <CompanyLink session={session} chosen={chosen} />}
      </div>
    </main>
  );
}

function describeLoading(status: Status | null): string {
  if (!status) return 'Starting…';
  if (status.reason && status.phase !== 'outdated') return `${asSentence(status.reason)} Trying again…`;
  if (status.phase === 'connecting') return 'Connecting…';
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
            behind.
          </p>
        )}
        {failure.withOthers ? (
          <a class="button primary" href={addressFor(false)}>
            Play with others
          </a>
        ) : (
          <button class="button primary" type="button" onClick={() => location.reload()}>
            {failure.wayBack ?? 'Try again'}
          </button>
        )}
        {failure.stranded && <BeginAnewButton session={session} />}
      </div>
    </main>
  );
}
