import type { ComponentChildren, VNode } from 'preact';
import { useSyncExternalStore } from 'preact/compat';
import { signOut } from '../common/account/actions.ts';
import { AccountPages } from '../common/account/pages.tsx';
import { messageOf } from '../common/api.ts';
import type { Desk } from '../common/moderation/desk.ts';
import { Outcome } from '../common/moderation/outcome.tsx';
import { ReportList } from '../common/moderation/report-list.tsx';
import { useStore } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import { BanList } from './ban-list.tsx';
import { RoomList } from './room-list.tsx';
import { RoomView } from './room-view.tsx';

function followHash(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function Card({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="screen">
      <div class="card">
        <h1>Moderation</h1>
        {children}
      </div>
    </main>
  );
}

function TryAgain(): VNode {
  return (
    <button class="button primary" type="button" onClick={() => location.reload()}>
      Try again
    </button>
  );
}

export function Unreachable({ reason }: { reason: string }): VNode {
  return (
    <Card>
      <p role="alert">{asSentence(reason)}</p>
      <TryAgain />
    </Card>
  );
}

function SignOut({ desk }: { desk: Desk }): VNode {
  const leave = (): Promise<unknown> =>
    signOut(desk.visitor).catch((error: unknown) => desk.say(asSentence(messageOf(error)), true));
  return (
    <button class="button" type="button" data-once onClick={leave}>
      Sign out
    </button>
  );
}

/** The address says what is shown, so a reload keeps it and Back works. */
function Workplace({ desk, name }: { desk: Desk; name: string }): VNode {
  const shown = new URLSearchParams(useSyncExternalStore(followHash, () => location.hash).slice(1));
  const room = shown.get('room');
  const showsBans = shown.has('bans');
  const showsReports = shown.has('reports');
  return (
    <main class="desk stack">
      <header class="heading">
        <div>
          <h1>Moderation</h1>
          <p class="muted">Signed in as {name}</p>
        </div>
        <SignOut desk={desk} />
      </header>
      <nav>
        <a href="#rooms" aria-current={showsBans || showsReports || room ? undefined : 'page'}>
          {room ? '‹ Rooms' : 'Rooms'}
        </a>
        <a href="#reports" aria-current={showsReports ? 'page' : undefined}>
          Reports
        </a>
        <a href="#bans" aria-current={showsBans ? 'page' : undefined}>
          Bans
        </a>
      </nav>
      {showsBans ? (
        <BanList desk={desk} />
      ) : showsReports ? (
        <ReportList desk={desk} />
      ) : room ? (
        <RoomView key={room} desk={desk} id={room} />
      ) : (
        <RoomList desk={desk} />
      )}
    </main>
  );
}

function Screen({ desk }: { desk: Desk }): VNode {
  const { account } = useStore(desk.visitor.me);
  if (!account) {
    return (
      <Card>
        <AccountPages visitor={desk.visitor} first="sign-in" signInOnly onDone={() => undefined} />
      </Card>
    );
  }
  if (account.moderator) return <Workplace desk={desk} name={account.name} />;
  return (
    <Card>
      <p role="alert">
        You are signed in as <strong>{account.name}</strong>, who is not a moderator. The site's owner can make you one
        by that name.
      </p>
      <TryAgain />
      <SignOut desk={desk} />
    </Card>
  );
}

export function App({ desk }: { desk: Desk }): VNode {
  return (
    <>
      <Screen desk={desk} />
      <Outcome desk={desk} />
    </>
  );
}
