// What fills the window when the world does not.

import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Profile, Status } from '../../../bridge/messages.ts';
import { withoutTag } from '../../../common/account/visitor.ts';
import { OUTSIDE_FRAME } from '../../../common/frame.ts';
import { siteUrl } from '../../../common/site.ts';
import { useStore } from '../../../common/store.ts';
import { asSentence } from '../../../common/text.ts';
import type { Game } from '../../game.ts';
import { recallProfile } from '../../memory.ts';
import { addressFor, addressOfAnyRoom } from '../../options.ts';
import type { Destination, Failure, WorldInfo } from '../../preflight.ts';
import type { Session } from '../../session.ts';
import { AccountButton, useMe } from './account.tsx';
import { BeginAnewButton, CompanyLink } from './company.tsx';
import { ProfileForm } from './profile-form.tsx';

interface EntryProps {
  game: Game;
  world: WorldInfo;
  onEnter: (profile: Profile) => void;
}

function Word({ session }: { session: Session }): VNode | null {
  const word = useStore(session.word);
  return word ? (
    <p class="muted centred" role="status">
      {word}
    </p>
  ) : null;
}

export function EntryScreen({ game, world, onEnter }: EntryProps): VNode {
  const { session } = game;
  const [remembered] = useState(() => recallProfile(world.destination.world.id));
  const chosen = useRef(remembered);
  const { account, guest } = useMe(session);
  const typedName = (): string => chosen.current.name;
  return (
    <main class="screen">
      <div class="card">
        <h1 class="world-title">{world.title}</h1>
        <Word session={session} />
        <ProfileForm
          session={session}
          world={world}
          current={remembered}
          chosen={chosen}
          suggestedName={account ? withoutTag(account) : ''}
          submitLabel="Enter"
          onSubmit={onEnter}
        />
        {world.offersSolo && <CompanyLink session={session} world={world} chosen={chosen} />}
        <div class="asides">
          <AccountButton game={game} page={account ? 'overview' : 'sign-in'} name={typedName} look="aside-link">
            {account ? <bdi>Account: {account.name}</bdi> : 'Sign in'}
          </AccountButton>
          {!account && (
            <AccountButton game={game} page="register" name={typedName} look="aside-link">
              {guest ? 'Keep my progress' : 'Create an account'}
            </AccountButton>
          )}
        </div>
      </div>
    </main>
  );
}

export function AccountWantedScreen({ game, destination }: { game: Game; destination: Destination }): VNode {
  const { world } = destination;
  const { guest } = useMe(game.session);
  return (
    <main class="screen">
      <div class="card">
        <h1 class="world-title">{world.title}</h1>
        <Word session={game.session} />
        <p class="centred">
          This {world.needsAccount ? 'world' : 'room'} needs an account.
          {guest && ' A new one keeps all that you have done as a guest.'}
        </p>
        <AccountButton game={game} page="register" look="button primary">
          Create an account
        </AccountButton>
        <AccountButton game={game} page="sign-in">
          Sign in
        </AccountButton>
      </div>
    </main>
  );
}

function isFull(status: Status | null): boolean {
  return status?.reason.includes('is full') ?? false;
}

function describeLoading(status: Status | null): string {
  if (!status) return 'Starting…';
  if (isFull(status)) return 'This room is full. You will go in as soon as there is space.';
  if (status.reason && status.phase !== 'outdated') return `${asSentence(status.reason)} Trying again…`;
  if (status.phase === 'connecting') return 'Connecting…';
  return status.phase === 'outdated' ? 'Fetching a new version…' : 'Loading the world…';
}

export function LoadingScreen({ session, world }: { session: Session; world: WorldInfo | null }): VNode {
  const status = useStore(session.status);
  const engineProgress = status?.phase === 'playing' ? 1 : (status?.progress ?? 0);
  // Each new try clears the reason for a moment, and the offer should not flicker with it.
  const wasFull = useRef(false);
  wasFull.current ||= isFull(status);
  const shares = [status ? 1 : 0, engineProgress, useStore(session.viewProgress)];
  return (
    <main class="screen">
      <div class="loading">
        {world && <h1 class="world-title">{world.title}</h1>}
        <progress aria-label="Loading" max={shares.length} value={shares.reduce((sum, share) => sum + share)} />
        <p role="status">{describeLoading(status)}</p>
        {wasFull.current && world?.destination.isPublic && !world.destination.roams && (
          <a class="button" href={addressOfAnyRoom(world.destination.world.id)}>
            Play in another room
          </a>
        )}
      </div>
    </main>
  );
}

export function FailureScreen({ game, failure }: { game: Game; failure: Failure }): VNode {
  const { session } = game;
  const { token } = useMe(session);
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
        {failure.stranded && (session.options.solo || !session.needsAccount) && <BeginAnewButton session={session} />}
        {(failure.isShutOut || failure.isLost) && (
          <div class="asides">
            {failure.isLost ? (
              <a class="aside-link" href={siteUrl('/worlds')} {...OUTSIDE_FRAME}>
                See this site's worlds
              </a>
            ) : (
              <AccountButton game={game} page={token ? 'overview' : 'sign-in'} look="aside-link">
                {token ? 'Account' : 'Sign in'}
              </AccountButton>
            )}
          </div>
        )}
      </div>
    </main>
  );
}
