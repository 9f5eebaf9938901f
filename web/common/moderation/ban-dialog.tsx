import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../api.ts';
import type { SiteBan } from '../site-ban.ts';
import { asOneLine, asSentence } from '../text.ts';
import type { Desk } from './desk.ts';
import { MAX_REASON_BYTES, type Player } from './routes.ts';
import { nameOf, termOf } from './words.ts';

const TERMS: [label: string, hours: number | undefined][] = [
  ['An hour', 1],
  ['A day', 24],
  ['A week', 7 * 24],
  ['30 days', 30 * 24],
  ['A year', 365 * 24],
  ['For good', undefined],
];
const USUAL_HOURS = 24;

interface Props {
  desk: Desk;
  route: string;
  player: Player;
  onClose: () => void;
}

export function BanDialog({ desk, route, player, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [hours, setHours] = useState<number | undefined>(USUAL_HOURS);
  const [typed, setTyped] = useState('');
  const [isSending, setSending] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const reason = asOneLine(typed);
  const isTooLong = new TextEncoder().encode(reason).length > MAX_REASON_BYTES;
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isSending || isTooLong) return;
    setSending(true);
    try {
      const ban = await desk.request<SiteBan>(route, 'POST', { hours, reason });
      desk.say(`${nameOf(player)} is banned ${termOf(ban.until)}.`);
      dialog.current?.close();
    } catch (error) {
      setFailure(asSentence(messageOf(error)));
      setSending(false);
    }
  };
  const complaint = isTooLong ? 'That reason is too long.' : failure;
  return (
    <dialog ref={dialog} class="ban-dialog" aria-labelledby="ban-title" onClose={onClose}>
      <form class="card" onSubmit={submit}>
        <h2 id="ban-title">Ban {nameOf(player)}</h2>
        <p class="muted">From every room of this site. New players from their address are kept out too.</p>
        <label class="field">
          <span>Reason, which they will be told</span>
          <input
            type="text"
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <fieldset class="field">
          <legend>For how long</legend>
          <div class="terms">
            {TERMS.map(([label, value]) => (
              <label key={label} class="tickbox">
                <input type="radio" name="term" checked={hours === value} onChange={() => setHours(value)} />
                {label}
              </label>
            ))}
          </div>
        </fieldset>
        {complaint && (
          <p role="alert" class="bad">
            {complaint}
          </p>
        )}
        <div class="actions">
          <button class="button" type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class="button primary" type="submit" disabled={isTooLong}>
            {isSending ? 'Banning…' : 'Ban'}
          </button>
        </div>
      </form>
    </dialog>
  );
}
