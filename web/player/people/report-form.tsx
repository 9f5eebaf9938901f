import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';
import { MAX_NOTE_CHARACTERS, REASONS, type Reason } from '../../common/moderation/routes.ts';
import { asOneLine, asSentence } from '../../common/text.ts';

interface Props {
  name: string;
  /** Rejects if it could not be sent. */
  onSend: (reason: Reason, note: string) => Promise<void>;
  onCancel: () => void;
}

export function ReportForm({ name, onSend, onCancel }: Props): VNode {
  const [isSending, setSending] = useState(false);
  const [failure, setFailure] = useState('');
  const submit = async (event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> => {
    event.preventDefault();
    if (isSending) return;
    const form = new FormData(event.currentTarget);
    setSending(true);
    try {
      await onSend(form.get('reason') as Reason, asOneLine(String(form.get('note'))));
    } catch (error) {
      setFailure(asSentence(messageOf(error)));
      setSending(false);
    }
  };
  return (
    <form class="stack" aria-label={`Report ${name}`} onSubmit={submit}>
      <fieldset class="field">
        <legend>What is wrong?</legend>
        <div class="terms reasons">
          {Object.entries(REASONS).map(([reason, label]) => (
            <label key={reason} class="tickbox">
              <input type="radio" name="reason" value={reason} required />
              {label}
            </label>
          ))}
        </div>
      </fieldset>
      <label class="field">
        <span>What happened, if you wish</span>
        <input type="text" name="note" autocomplete="off" maxLength={MAX_NOTE_CHARACTERS} />
      </label>
      <p class="muted">
        Moderators get the recent chat with it, and whispers between you two. Voices are never recorded.
      </p>
      {failure && (
        <p role="alert" class="bad">
          {failure}
        </p>
      )}
      <div class="actions">
        <button class="button" type="button" onClick={onCancel}>
          Cancel
        </button>
        <button class="button primary" type="submit">
          {isSending ? 'Sending…' : 'Send report'}
        </button>
      </div>
    </form>
  );
}
