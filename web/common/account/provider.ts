// Signing in at the site's OpenID Connect provider. A page goes there itself, and signed-in.html brings it back. One in
// a frame, which providers refuse, or one that can store nothing meanwhile, opens a window that answers by a message.

import { IS_FRAMED } from '../frame.ts';
import { forgetful } from '../memory.ts';
import { enter, post, type SignedIn } from './actions.ts';
import type { Visitor } from './visitor.ts';

export interface Attempt {
  /** The secret of the page that began it. */
  attempt: string;
  /** For the account, if it is a new one. */
  name: string;
  /** That page's address. */
  back: string;
}

/** What the provider's callback gives signed-in.html: one of the two. */
export interface Return {
  type: 'provider-return';
  proof: string;
  error: string;
}

const ATTEMPT_KEY = 'darkwind.1.providerAttempt';
const POPUP_FEATURES = 'popup,width=480,height=680';

const ERRORS: Record<string, string> = {
  denied: 'The sign-in was cancelled or refused.',
  expired: 'The sign-in took too long, or was already used. Try again.',
};

export function explainReturn({ error }: Return): string {
  return Object.hasOwn(ERRORS, error) ? `${ERRORS[error]}` : 'The provider could not sign you in. Try again.';
}

/** The one that this tab left for, which counts once. Throws if the tab can store nothing. */
export function takeAttempt(): Attempt | null {
  const kept = sessionStorage.getItem(ATTEMPT_KEY);
  sessionStorage.removeItem(ATTEMPT_KEY);
  return JSON.parse(kept ?? 'null');
}

function canLeavePage(): boolean {
  try {
    // A window that is opened gets a copy of this storage, and must not find an abandoned attempt there.
    takeAttempt();
    return !IS_FRAMED && !forgetful.get();
  } catch {
    return false;
  }
}

/** Gives the attempt to wait for, or null if this page is leaving. Browsers open a window only straight from a press. */
export async function beginAttempt(visitor: Visitor, name: string, password = ''): Promise<Attempt | null> {
  const popup = canLeavePage() ? undefined : open('', '_blank', POPUP_FEATURES);
  if (popup === null) throw new Error('The sign-in window was blocked. Allow pop-ups for this page, and try again.');
  try {
    const begun = await post<{ url: string; attempt: string }>(visitor, 'provider/begin', password ? { password } : {});
    const attempt = { attempt: begun.attempt, name, back: location.href };
    if (!popup) sessionStorage.setItem(ATTEMPT_KEY, JSON.stringify(attempt));
    (popup ?? window).location.href = begun.url;
    return popup ? attempt : null;
  } catch (error) {
    popup?.close();
    throw error;
  }
}

/** Returns what ends the listening. */
export function onReturn(listener: (answer: Return) => void): () => void {
  const hear = ({ origin, data, source }: MessageEvent<Return | null>): void => {
    if (origin !== location.origin || data?.type !== 'provider-return') return;
    (source as Window | null)?.close();
    listener(data);
  };
  addEventListener('message', hear);
  return () => removeEventListener('message', hear);
}

export function finishAttempt(visitor: Visitor, { attempt, name }: Attempt, proof: string): Promise<SignedIn> {
  return enter(visitor, 'provider/finish', { attempt, proof, ...(name && { name }) });
}
