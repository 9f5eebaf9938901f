// The ways to the account's pages, which are downloaded only once they are wanted.

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FirstPage } from '../../../common/account/navigation.tsx';
import type { AccountPages } from '../../../common/account/pages.tsx';
import { type Me, NOBODY } from '../../../common/account/visitor.ts';
import { Store, useStore } from '../../../common/store.ts';
import type { Game } from '../../game.ts';
import type { Session } from '../../session.ts';

const UNKNOWN = new Store(NOBODY);

export function useMe(session: Session): Me {
  return useStore(useStore(session.visitor)?.me ?? UNKNOWN);
}

interface AccountButtonProps {
  game: Game;
  page: FirstPage;
  /** Gives what has been typed as the player's name. */
  name?: () => string;
  look?: string;
  children: ComponentChildren;
}

export function AccountButton({ game, page, name, look = 'button', children }: AccountButtonProps): VNode {
  return (
    <button class={look} type="button" onClick={() => game.account.open(page, name?.())}>
      {children}
    </button>
  );
}

export function AccountDialog({ game: { session, account } }: { game: Game }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [loaded, setLoaded] = useState<{ AccountPages: typeof AccountPages } | 'failed' | null>(null);
  const [showsCodes, setShowsCodes] = useState(false);
  const visitor = useStore(session.visitor);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Closing, unlike removing, gives the focus back to the button that opened it.
    return () => shown?.close();
  }, []);
  useEffect(() => {
    import('../../../common/account/pages.tsx').then(setLoaded, () => setLoaded('failed'));
  }, []);
  const close = (): void => account.close();
  return (
    <dialog
      ref={dialog}
      class="card panel account-dialog"
      aria-label="Account"
      // The codes are shown only once, so a stray Escape does not close them.
      onKeyDown={(event) => showsCodes && event.key === 'Escape' && event.preventDefault()}
      onCancel={close}
    >
      {loaded === null && <p class="muted">Loading…</p>}
      {loaded === 'failed' && <p class="bad">This part of the page could not be downloaded. Reload, and try again.</p>}
      {loaded && loaded !== 'failed' && visitor && (
        <loaded.AccountPages
          visitor={visitor}
          first={account.first}
          suggestedName={account.suggestedName}
          onOutcome={(outcome, hasCodes) => {
            account.note(outcome);
            setShowsCodes(hasCodes);
          }}
          onDone={close}
        />
      )}
      {!showsCodes && (
        <button class="button close" type="button" aria-label="Close" onClick={close}>
          ×
        </button>
      )}
    </dialog>
  );
}
