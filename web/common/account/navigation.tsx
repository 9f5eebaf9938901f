import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Attempt } from './provider.ts';
import type { Visitor } from './visitor.ts';

export type FirstPage = 'overview' | 'register' | 'sign-in';

export type Page =
  | { name: FirstPage | 'recover' | 'password' | 'renew-codes' | 'link' | 'sign-out' | 'delete' }
  | { name: 'codes'; codes: string[] }
  | { name: 'waiting'; attempt: Attempt };

/** What has happened to the visitor, in a sentence for them. */
export interface Outcome {
  text: string;
  /** The server has put them out of their rooms. */
  isSentAway?: boolean;
  isDeleted?: boolean;
}

/** What each of the account's pages is given. */
export interface PageProps {
  visitor: Visitor;
  /** For a new account. */
  suggestedName: string;
  signInOnly: boolean;
  go: (page: Page) => void;
  /** Ends the visit to these pages, after showing the codes if there are any. */
  finish: (outcome: Outcome, codes?: string[]) => void;
}

/** The button that led here is gone, so the focus goes to the first field, or else to the heading. */
export function Sheet({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const sheet = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const fields = [...(sheet.current?.querySelectorAll('input') ?? [])].filter(
      (field) => !field.closest('[hidden], details'),
    );
    (fields[0] ?? sheet.current?.querySelector('h2'))?.focus();
  }, []);
  return (
    <section ref={sheet} class="account stack" aria-label={title}>
      <h2 tabIndex={-1}>{title}</h2>
      {children}
    </section>
  );
}

interface GoProps {
  go: PageProps['go'];
  to: Exclude<Page, { name: 'codes' | 'waiting' }>['name'];
  look?: string;
  children: ComponentChildren;
}

export function GoButton({ go, to, look = 'button', children }: GoProps): VNode {
  return (
    <button class={look} type="button" onClick={() => go({ name: to })}>
      {children}
    </button>
  );
}
