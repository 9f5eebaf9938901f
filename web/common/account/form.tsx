// Real forms with named fields, so that password managers can fill and save them.

import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { messageOf } from '../api.ts';
import { asSentence } from '../text.ts';
import { type Account, withoutTag } from './visitor.ts';

const MIN_PASSWORD_LENGTH = 8;

/** The server names the field that it refuses, as in "password: too short". */
const FIELD_NAMES: Record<string, string> = {
  name: 'Account name',
  password: 'Password',
  newPassword: 'New password',
  code: 'Recovery code',
};

export type Values = Record<'name' | 'password' | 'newPassword' | 'code' | 'proof', string>;

interface FormProps {
  submitLabel: string;
  tone?: 'primary' | 'grave' | 'plain';
  /** What it throws is shown. */
  onSubmit: (values: Values) => Promise<unknown>;
  children?: ComponentChildren;
}

export function Form({ submitLabel, tone = 'primary', onSubmit, children }: FormProps): VNode {
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);
  // A second press may come before the first has been drawn.
  const isSending = useRef(false);

  const explain = (form: HTMLFormElement, message: string): void => {
    const [, name = '', reason] = /^(\w+): (.*)$/s.exec(message) ?? [];
    const field = Object.hasOwn(FIELD_NAMES, name) ? form.elements.namedItem(name) : null;
    if (field instanceof HTMLInputElement) field.focus();
    setProblem(asSentence(field ? `${FIELD_NAMES[name]}: ${reason}` : message));
  };
  const send = async (form: HTMLFormElement): Promise<void> => {
    isSending.current = true;
    setBusy(true);
    setProblem('');
    const empty: Values = { name: '', password: '', newPassword: '', code: '', proof: '' };
    try {
      await onSubmit({ ...empty, ...Object.fromEntries(new FormData(form)) });
    } catch (error) {
      explain(form, messageOf(error));
    }
    isSending.current = false;
    setBusy(false);
  };
  const submit = (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    if (!isSending.current) void send(event.currentTarget);
  };
  return (
    <form class="stack" method="post" onSubmit={submit}>
      {children}
      {problem && (
        <p class="bad" role="alert">
          {problem}
        </p>
      )}
      {/* A disabled button would lose the focus. */}
      <button class={`button ${tone}`} type="submit" aria-disabled={busy} data-once>
        {submitLabel}
      </button>
    </form>
  );
}

type FieldProps = { label: string; hint?: string | undefined } & Pick<
  InputHTMLAttributes,
  'name' | 'autocomplete' | 'defaultValue' | 'minLength' | 'pattern' | 'title'
>;

export function Field({ label, hint, isSecret, ...input }: FieldProps & { isSecret?: boolean }): VNode {
  const id = useId();
  const [isShown, setShown] = useState(false);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...input}
        id={id}
        {...(isSecret && !isShown ? { type: 'password' } : { type: 'text' })}
        required
        autocapitalize="none"
        spellcheck={false}
        aria-describedby={hint && `${id}-hint`}
      />
      {isSecret && (
        <button class="aside-link reveal" type="button" onClick={() => setShown(!isShown)}>
          {isShown ? 'Hide' : 'Show'}
        </button>
      )}
      {hint && <span id={`${id}-hint`}>{hint}</span>}
    </div>
  );
}

export function NameField({ suggested = '' }: { suggested?: string }): VNode {
  return <Field label="Account name" name="name" autocomplete="username" defaultValue={suggested} />;
}

export function NewPasswordField({ label, name }: { label: string; name: keyof Values }): VNode {
  const hint = `At least ${MIN_PASSWORD_LENGTH} characters.`;
  return <Field {...{ label, name, hint }} isSecret autocomplete="new-password" minLength={MIN_PASSWORD_LENGTH} />;
}

export function PasswordField({ label = 'Password' }: { label?: string }): VNode {
  return <Field label={label} name="password" isSecret autocomplete="current-password" />;
}

/** Asks for the account's password if it has one. The hidden name tells a password manager which that is. */
export function ProofOfOwner({ account, label }: { account: Account; label?: string }): VNode {
  return (
    <>
      <input type="text" name="name" autocomplete="username" value={withoutTag(account)} readOnly hidden />
      {account.hasPassword && <PasswordField label={label ?? 'Password'} />}
    </>
  );
}
