import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CodesPage } from './codes.tsx';
import { RecoverPage, RegisterPage, SignInPage, WaitingPage } from './entering.tsx';
import {
  AccountOverview,
  DeletePage,
  GuestOverview,
  LinkPage,
  PasswordPage,
  RenewCodesPage,
  SignOutEverywherePage,
} from './managing.tsx';
import type { FirstPage, Outcome, Page, PageProps } from './navigation.tsx';
import type { Visitor } from './visitor.ts';
import './account.css';

interface AccountPagesProps {
  visitor: Visitor;
  first: FirstPage;
  /** For a new account. */
  suggestedName?: string;
  /** Offers no new account. */
  signInOnly?: boolean;
  /** As soon as something has changed. With `showsCodes`, there is still something to read. */
  onOutcome?: (outcome: Outcome, showsCodes: boolean) => void;
  onDone: () => void;
}

/** All that a visitor can do about an account, one page at a time. It goes inside a card. */
export function AccountPages(props: AccountPagesProps): VNode {
  const { visitor, first, suggestedName = '', signInOnly = false, onOutcome, onDone } = props;
  // A page goes on showing the account as it found it, until its own change is over.
  const [{ page, account }, show] = useState({ page: { name: first } as Page, account: visitor.me.get().account });
  const go = (next: Page): void => show({ page: next, account: visitor.me.get().account });
  const finish = (outcome: Outcome, codes?: string[]): void => {
    onOutcome?.(outcome, codes !== undefined);
    if (codes) go({ name: 'codes', codes });
    else onDone();
  };
  const given: PageProps = { visitor, suggestedName, signInOnly, go, finish };

  if (page.name === 'codes') return <CodesPage name={account?.name ?? ''} codes={page.codes} onDone={onDone} />;
  if (page.name === 'waiting') return <WaitingPage {...given} attempt={page.attempt} />;
  if (page.name === 'register') return <RegisterPage {...given} />;
  if (page.name === 'sign-in') return <SignInPage {...given} />;
  if (page.name === 'recover') return <RecoverPage {...given} />;
  if (page.name === 'delete') return <DeletePage {...given} account={account} />;
  if (!account) return <GuestOverview {...given} />;
  if (page.name === 'password') return <PasswordPage {...given} account={account} />;
  if (page.name === 'renew-codes') return <RenewCodesPage {...given} account={account} />;
  if (page.name === 'link') return <LinkPage {...given} account={account} />;
  if (page.name === 'sign-out') return <SignOutEverywherePage {...given} />;
  return <AccountOverview {...given} account={account} />;
}
