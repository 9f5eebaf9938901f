import type { FirstPage, Outcome } from '../common/account/navigation.tsx';
import { leaveWord } from '../common/memory.ts';
import type { Input } from './input/input.ts';
import { forgetProfile, recallName } from './memory.ts';
import type { Session } from './session.ts';

/** Opens the account's pages, and once they close brings the game into line with what was done there. */
export class AccountPanel {
  first: FirstPage = 'overview';
  suggestedName = '';
  /** The room wants an account, and is asked again once there is one. */
  isAtClosedDoor = false;

  readonly #session: Session;
  readonly #input: Input;
  /** The visitor's, when they were opened. */
  #tokenBefore: string | null = null;
  #outcome: Outcome | null = null;

  constructor(session: Session, input: Input) {
    this.#session = session;
    this.#input = input;
    input.panel.subscribe(() => input.panel.get() !== 'account' && this.#settle());
  }

  open(first: FirstPage, typedName = ''): void {
    this.first = first;
    this.suggestedName = typedName || recallName();
    this.#tokenBefore = this.#session.visitor.get()?.me.get().token ?? null;
    this.#input.panel.set('account');
  }

  note(outcome: Outcome): void {
    this.#outcome = outcome;
    // They were closed before the server had answered.
    if (this.#input.panel.get() !== 'account') this.#settle();
  }

  close(): void {
    if (this.#input.panel.get() === 'account') this.#input.panel.set(null);
  }

  #settle(): void {
    const session = this.#session;
    const [outcome, me] = [this.#outcome, session.visitor.get()?.me.get()];
    this.#outcome = null;
    if (!outcome || !me) return;
    // With nobody to go back to, the next person at this browser is asked for a name of their own.
    if (!me.token || outcome.isDeleted) forgetProfile();

    const staysInRoom = me.token === this.#tokenBefore && !outcome.isSentAway;
    const canGoOn = session.hasJoined ? staysInRoom : !this.isAtClosedDoor && me.account !== null;
    if (canGoOn && !session.failure.get()) {
      session.word.set(outcome.text);
    } else {
      leaveWord(outcome.text);
      location.reload();
    }
  }
}
