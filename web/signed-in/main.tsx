// Where the site's provider sends a browser back to, with a proof or an error in the address's fragment.

import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Attempt, explainReturn, finishAttempt, type Return, takeAttempt } from '../common/account/provider.ts';
import { identifyVisitor } from '../common/account/visitor.ts';
import { messageOf } from '../common/api.ts';
import { copyField } from '../common/clipboard.ts';
import { leaveWord, replacePage } from '../common/memory.ts';
import { mount } from '../common/mount.ts';
import { siteUrl } from '../common/site.ts';
import { asSentence } from '../common/text.ts';

/** The window that opened this one closes it once it has heard. */
const OPENER_PATIENCE_MS = 1500;

function Failed({ reason, back }: { reason: string; back: string }): VNode {
  return (
    <div class="card" role="alert">
      <h1>You are not signed in</h1>
      <p>{asSentence(reason)}</p>
      <a class="button primary" href={back}>
        Go back
      </a>
    </div>
  );
}

function Waiting(): VNode {
  return (
    <p class="card" role="status">
      Signing in…
    </p>
  );
}

/** This tab began the attempt. */
function Finishing({ attempt, answer }: { attempt: Attempt; answer: Return }): VNode {
  const [problem, setProblem] = useState(answer.proof ? '' : explainReturn(answer));
  const finish = async (): Promise<void> => {
    const visitor = await identifyVisitor();
    await finishAttempt(visitor, attempt, answer.proof);
    leaveWord(visitor.welcome);
    replacePage(attempt.back);
  };
  useEffect(() => {
    if (answer.proof) finish().catch((error: unknown) => setProblem(messageOf(error)));
  }, []);
  return problem ? <Failed reason={problem} back={attempt.back} /> : <Waiting />;
}

/** Another window began it. If the provider has cut the two apart, the player carries the proof over. */
function HandingOver({ answer }: { answer: Return }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [isCutOff, setCutOff] = useState(!window.opener);
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    window.opener?.postMessage(answer, location.origin);
    setTimeout(() => setCutOff(true), OPENER_PATIENCE_MS);
  }, []);
  if (!isCutOff) return <Waiting />;
  if (!answer.proof) {
    const reason = answer.error ? explainReturn(answer) : 'No sign-in is under way in this window.';
    return <Failed reason={reason} back={siteUrl('/')} />;
  }
  return (
    <div class="card">
      <h1>One more step</h1>
      <p>Go back to the game, choose “That window gave me a code”, and paste this there.</p>
      <label class="field">
        <span>Code</span>
        <input ref={field} type="text" readOnly value={answer.proof} />
      </label>
      <button
        class="button primary"
        type="button"
        onClick={() => field.current && copyField(field.current).then(setCopied)}
      >
        {isCopied ? 'Copied' : 'Copy'}
      </button>
      <p class="bad">
        Give it to nobody: it signs them in as you. If you did not begin signing in from the game yourself, close this
        window.
      </p>
    </div>
  );
}

function ownAttempt(): Attempt | null {
  try {
    return takeAttempt();
  } catch {
    return null;
  }
}

const fragment = new URLSearchParams(location.hash.slice(1));
const answer: Return = {
  type: 'provider-return',
  proof: fragment.get('proof') ?? '',
  error: fragment.get('error') ?? '',
};
// The proof is kept out of the browser's history.
history.replaceState(null, '', location.pathname);
const attempt = ownAttempt();
mount(
  <main class="screen">
    {attempt ? <Finishing attempt={attempt} answer={answer} /> : <HandingOver answer={answer} />}
  </main>,
);
