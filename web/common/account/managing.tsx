// Looking after an account, or a guest's data.

import type { VNode } from 'preact';
import { OUTSIDE_FRAME } from '../frame.ts';
import { siteUrl } from '../site.ts';
import { deleteData, enter, exportData, renewCodes, signOut, unlinkProvider } from './actions.ts';
import { Field, Form, NewPasswordField, ProofOfOwner } from './form.tsx';
import { GoButton, type Outcome, type PageProps, Sheet } from './navigation.tsx';
import { beginAttempt } from './provider.ts';
import type { Account, Visitor } from './visitor.ts';

type OwnerProps = PageProps & { account: Account };

const FEW_CODES = 2;

function farewell(visitor: Visitor): Outcome {
  const text = visitor.me.get().guest
    ? "You are signed out, and are this browser's guest again."
    : 'You are signed out.';
  return { text };
}

function Back({ go }: Pick<PageProps, 'go'>): VNode {
  return (
    <nav>
      <GoButton go={go} to="overview" look="aside-link">
        Back
      </GoButton>
    </nav>
  );
}

function DataButtons({ visitor, go }: PageProps): VNode {
  return (
    <div class="pair">
      <Form submitLabel="Export my data" tone="plain" onSubmit={() => exportData(visitor)} />
      <GoButton go={go} to="delete">
        {visitor.me.get().account ? 'Delete account…' : 'Delete my data…'}
      </GoButton>
    </div>
  );
}

export function GuestOverview(props: PageProps): VNode {
  const { visitor, go } = props;
  const { guest } = visitor.me.get();
  return (
    <Sheet title="Account">
      <p class="muted">
        {guest ? 'You play as a guest, so only this browser leads to your progress.' : 'You are not signed in.'}
      </p>
      <GoButton go={go} to="register" look="button primary">
        {guest ? 'Keep my progress' : 'Create an account'}
      </GoButton>
      <GoButton go={go} to="sign-in">
        Sign in
      </GoButton>
      {guest && <h3>Your data</h3>}
      {guest && <DataButtons {...props} />}
    </Sheet>
  );
}

export function AccountOverview(props: OwnerProps): VNode {
  const { visitor, account, go, finish } = props;
  const { provider } = visitor.me.get();
  const leave = async (): Promise<void> => {
    await signOut(visitor);
    finish(farewell(visitor));
  };
  return (
    <Sheet title="Account">
      <p>
        Signed in as <bdi class="account-name">{account.name}</bdi>
      </p>
      {account.moderator && (
        <a class="button" href={siteUrl('/moderate.html')} {...OUTSIDE_FRAME}>
          Moderate
        </a>
      )}
      <div class="pair">
        <Form submitLabel="Sign out" tone="plain" onSubmit={leave} />
        <GoButton go={go} to="sign-out">
          Sign out everywhere…
        </GoButton>
      </div>
      {visitor.hasGuestAside && <p class="muted">Signing out goes back to this browser's guest.</p>}
      <h3>Signing in</h3>
      <div class="pair">
        <GoButton go={go} to="password">
          {account.hasPassword ? 'Change password' : 'Set a password'}
        </GoButton>
        {account.hasPassword && (
          <GoButton go={go} to="renew-codes">
            New recovery codes
          </GoButton>
        )}
        {provider && account.hasPassword && (
          <GoButton go={go} to="link">
            {account.provider ? 'Unlink' : 'Link'} {provider.name}
          </GoButton>
        )}
      </div>
      {account.hasPassword && (
        <p class={account.recoveryCodes > FEW_CODES ? 'muted' : 'bad'}>Recovery codes left: {account.recoveryCodes}</p>
      )}
      <h3>Your data</h3>
      <DataButtons {...props} />
    </Sheet>
  );
}

export function PasswordPage({ visitor, account, go, finish }: OwnerProps): VNode {
  return (
    <Sheet title={account.hasPassword ? 'Change password' : 'Set a password'}>
      <p class="muted">This signs out every other device.</p>
      <Form
        submitLabel="Save password"
        onSubmit={async ({ password, newPassword }) => {
          const { recoveryCodes } = await enter(visitor, 'password', { newPassword, ...(password && { password }) });
          finish({ text: 'Your password is saved.', isSentAway: true }, recoveryCodes);
        }}
      >
        <ProofOfOwner account={account} label="Current password" />
        <NewPasswordField label="New password" name="newPassword" />
      </Form>
      <Back go={go} />
    </Sheet>
  );
}

export function RenewCodesPage({ visitor, account, go, finish }: OwnerProps): VNode {
  return (
    <Sheet title="New recovery codes">
      <p class="muted">The codes that you have now will stop working.</p>
      <Form
        submitLabel="Make new codes"
        onSubmit={async ({ password }) =>
          finish({ text: 'Only your new recovery codes work now.' }, await renewCodes(visitor, password))
        }
      >
        <ProofOfOwner account={account} />
      </Form>
      <Back go={go} />
    </Sheet>
  );
}

export function LinkPage({ visitor, account, go }: OwnerProps): VNode {
  const name = visitor.me.get().provider?.name;
  const change = async (password: string): Promise<void> => {
    if (account.provider) {
      await unlinkProvider(visitor, password);
      return go({ name: 'overview' });
    }
    const attempt = await beginAttempt(visitor, '', password);
    if (attempt) go({ name: 'waiting', attempt });
  };
  return (
    <Sheet title={`${account.provider ? 'Unlink' : 'Link'} ${name}`}>
      <p class="muted">
        {account.provider ? 'You will sign in only with your password.' : `You can then also sign in with ${name}.`}
      </p>
      <Form submitLabel={account.provider ? 'Unlink' : 'Continue'} onSubmit={({ password }) => change(password)}>
        <ProofOfOwner account={account} />
      </Form>
      <Back go={go} />
    </Sheet>
  );
}

export function SignOutEverywherePage({ visitor, go, finish }: PageProps): VNode {
  const leave = async (): Promise<void> => {
    await signOut(visitor, true);
    finish(farewell(visitor));
  };
  return (
    <Sheet title="Sign out everywhere">
      <p class="muted">
        Every device is signed out, this one too. Your progress stays with the account. If someone else knows your
        password, change that instead.
      </p>
      <Form submitLabel="Sign out everywhere" onSubmit={leave} />
      <Back go={go} />
    </Sheet>
  );
}

export function DeletePage({ visitor, account, go, finish }: PageProps & { account: Account | null }): VNode {
  return (
    <Sheet title={account ? 'Delete account' : 'Delete my data'}>
      <p>
        This deletes {account && 'your account, and '}your items, progress and scores in every world of this site. It
        cannot be undone.
      </p>
      <p class="muted">Journeys that you played alone are only in this browser, and stay there.</p>
      <Form
        submitLabel="Delete for good"
        tone="grave"
        onSubmit={async ({ password }) => {
          await deleteData(visitor, password);
          finish({ text: `Your ${account ? 'account' : 'data'} is deleted.`, isDeleted: true });
        }}
      >
        <Field
          label="Type “delete” to confirm"
          autocomplete="off"
          pattern=" *[Dd][Ee][Ll][Ee][Tt][Ee] *"
          title="delete"
        />
        {account && <ProofOfOwner account={account} />}
      </Form>
      <Back go={go} />
    </Sheet>
  );
}
