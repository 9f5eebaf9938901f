// The ways into an account.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../api.ts';
import { asSentence } from '../text.ts';
import { enter } from './actions.ts';
import { Field, Form, NameField, NewPasswordField, PasswordField } from './form.tsx';
import { GoButton, type PageProps, Sheet } from './navigation.tsx';
import { type Attempt, beginAttempt, explainReturn, finishAttempt, onReturn } from './provider.ts';

function ProviderButton({ visitor, suggestedName, go }: PageProps): VNode | null {
  const { provider } = visitor.me.get();
  const begin = async (): Promise<void> => {
    const attempt = await beginAttempt(visitor, suggestedName);
    if (attempt) go({ name: 'waiting', attempt });
  };
  return provider && <Form submitLabel={`Continue with ${provider.name}`} tone="plain" onSubmit={begin} />;
}

function GuestNote({ visitor }: PageProps): VNode | null {
  if (!visitor.me.get().guest) return null;
  return (
    <p class="muted">
      What you have done here as a guest is not added to the account. It stays in this browser, and signing out goes
      back to it.
    </p>
  );
}

export function RegisterPage(props: PageProps): VNode {
  const { visitor, suggestedName, go, finish } = props;
  const [isGuest] = useState(visitor.me.get().guest);
  return (
    <Sheet title={isGuest ? 'Keep my progress' : 'Create an account'}>
      <p class="muted">
        {isGuest ? 'An account keeps all that you have done here' : 'An account keeps your progress'}, and lets you go
        on from any device. It needs no email address.
      </p>
      <Form
        submitLabel="Create account"
        onSubmit={async ({ name, password }) => {
          const made = await enter(visitor, 'register', { name: name.trim(), password });
          finish({ text: visitor.welcome }, made.recoveryCodes);
        }}
      >
        <NameField suggested={suggestedName} />
        <NewPasswordField label="Password" name="password" />
      </Form>
      <ProviderButton {...props} />
      <nav>
        <GoButton go={go} to="sign-in" look="aside-link">
          I already have an account
        </GoButton>
      </nav>
    </Sheet>
  );
}

export function SignInPage(props: PageProps): VNode {
  const { visitor, signInOnly, go, finish } = props;
  return (
    <Sheet title="Sign in">
      {!signInOnly && <GuestNote {...props} />}
      <Form
        submitLabel="Sign in"
        onSubmit={async ({ name, password }) => {
          await enter(visitor, 'sign-in', { name: name.trim(), password });
          finish({ text: visitor.welcome });
        }}
      >
        <NameField />
        <PasswordField />
      </Form>
      <ProviderButton {...props} />
      <nav>
        <GoButton go={go} to="recover" look="aside-link">
          I forgot my password
        </GoButton>
        {!signInOnly && (
          <GoButton go={go} to="register" look="aside-link">
            I have no account
          </GoButton>
        )}
      </nav>
    </Sheet>
  );
}

export function RecoverPage({ visitor, go, finish }: PageProps): VNode {
  return (
    <Sheet title="Recover your account">
      <p class="muted">Use one of the codes that you were given with it. This signs out every other device.</p>
      <Form
        submitLabel="Set password and sign in"
        onSubmit={async ({ name, code, password }) => {
          const { account } = await enter(visitor, 'recover', { name: name.trim(), code: code.trim(), password });
          const text = `${visitor.welcome} Recovery codes left: ${account.recoveryCodes}.`;
          finish({ text, isSentAway: true });
        }}
      >
        <NameField />
        <Field label="Recovery code" name="code" autocomplete="one-time-code" />
        <NewPasswordField label="New password" name="password" />
      </Form>
      <nav>
        <GoButton go={go} to="sign-in" look="aside-link">
          Back
        </GoButton>
      </nav>
    </Sheet>
  );
}

/** Some providers cut their window off from the one that opened it. The player then carries the proof over. */
export function WaitingPage({ visitor, attempt, go, finish }: PageProps & { attempt: Attempt }): VNode {
  const [problem, setProblem] = useState('');
  const { provider, account } = visitor.me.get();
  const prove = async (proof: string): Promise<void> => {
    await finishAttempt(visitor, attempt, proof);
    finish({ text: visitor.welcome });
  };
  useEffect(
    () =>
      onReturn((answer) => {
        if (answer.proof) prove(answer.proof).catch((error: unknown) => setProblem(messageOf(error)));
        else setProblem(explainReturn(answer));
      }),
    [],
  );
  return (
    <Sheet title={`Continue with ${provider?.name}`}>
      {problem ? (
        <p class="bad" role="alert">
          {asSentence(problem)}
        </p>
      ) : (
        <>
          <p>Sign in in the window that has opened. This page then goes on by itself.</p>
          <details>
            <summary>That window gave me a code</summary>
            <Form submitLabel="Sign in" onSubmit={({ proof }) => prove(proof.trim())}>
              <Field label="Code" name="proof" autocomplete="off" />
            </Form>
          </details>
        </>
      )}
      <GoButton go={go} to={account ? 'overview' : 'sign-in'}>
        Back
      </GoButton>
    </Sheet>
  );
}
