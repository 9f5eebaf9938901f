import type { VNode } from 'preact';
import type { Choices, Clash } from '../answers.ts';
import type { Occasion } from '../draft/draft.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { ValueText } from '../ui/value-text.tsx';
import { listOf } from '../ui/words.ts';
import { describeField } from '../world/field-names.ts';
import { type Value, valueAt } from '../world/json.ts';
import { ScriptDiff } from './script-diff.tsx';

type Side = 'mine' | 'theirs';

const SIDES: Side[] = ['mine', 'theirs'];

/** Who made their side of these, as far as that is known. */
export function culpritsOf(clashes: Clash[]): string {
  return listOf(new Set(clashes.flatMap(({ by }) => (by ? by.author || 'someone' : [])))) || 'someone';
}

function wording(clashes: Clash[], occasion: Occasion): { title: string; text: string } & Record<Side, string> {
  if (occasion.type === 'save') {
    const text = `What ${culpritsOf(clashes)} saved clashes with your changes. Everything else is merged.`;
    return { title: 'Your changes clash', text, mine: 'Keep mine', theirs: 'Keep theirs' };
  }
  if (occasion.type === 'open') {
    const text = 'The folder and the draft have both changed these. Everything else is merged.';
    return { title: occasion.label, text, mine: 'Take the folder’s', theirs: 'Keep the draft’s' };
  }
  if (occasion.type === 'typing') {
    const text = 'The script was changed while you typed, on the same lines. Everything else is merged.';
    return { title: 'Your text clashes', text, mine: 'Keep mine', theirs: 'Keep theirs' };
  }
  const text = `Someone has since changed what “${occasion.label}” touches.`;
  return {
    title: `This ${occasion.type} clashes`,
    text,
    mine: `${occasion.type === 'undo' ? 'Undo' : 'Redo'} it`,
    theirs: 'Keep theirs',
  };
}

function chooseAll(event: Event, side: string): void {
  const { form } = event.currentTarget as HTMLButtonElement;
  for (const radio of form?.querySelectorAll<HTMLInputElement>(`[value=${side}]`) ?? []) radio.checked = true;
}

/** Of a clash over a script's text, or over all of a script. */
const isOverText = ({ kind, path }: Clash): boolean => kind === 'script' && (path[0] ?? 'sha256') === 'sha256';

const hashIn = (value: Value): string | undefined =>
  typeof value === 'string' ? value : (valueAt(value, ['sha256']) as string | undefined);

function legendOf(clash: Clash): string {
  if (isOverText(clash)) return `The script ${clash.entity}`;
  return [clash.entity || 'The world', ...describeField(clash.kind, undefined, clash.path).titles].join(' › ');
}

function Outcome({ clash, side }: { clash: Clash; side: Side }): VNode {
  const { usedBy, path } = clash;
  const value = clash[side];
  const user = usedBy && (usedBy.id ? `“${usedBy.id}”` : 'the world');
  if (user)
    return (
      <i class="muted">
        {value === undefined ? `gone, with the change to ${user} that needs it` : `still there, for ${user}`}
      </i>
    );
  if (isOverText(clash) && value !== undefined) {
    // The server has merged all other lines into both sides.
    const other = hashIn(clash[side === 'mine' ? 'theirs' : 'mine']);
    return <ScriptDiff before={other ?? hashIn(clash.base)} after={hashIn(value)} isOneSided={other !== undefined} />;
  }
  return <ValueText value={value} absent={path.length === 0 ? 'gone' : 'not set'} />;
}

/** Nothing is chosen beforehand: each clash needs a decision. */
export function settleClashes(clashes: Clash[], occasion: Occasion): Promise<Choices | null> {
  const words = wording(clashes, occasion);
  return ask<Choices>((give) => (
    <Dialog
      title={words.title}
      wide
      action="Use these choices"
      onSubmit={(form) =>
        give(
          Object.fromEntries(clashes.map(({ id }, i) => [id, form.get(`clash-${i}`) === 'mine' ? 'mine' : 'theirs'])),
        )
      }
      onCancel={() => give(null)}
    >
      <p>{words.text}</p>
      {clashes.length > 1 && (
        <p class="actions">
          {SIDES.map((side) => (
            <button key={side} class="link" type="button" onClick={(event) => chooseAll(event, side)}>
              For all: {words[side].toLowerCase()}
            </button>
          ))}
        </p>
      )}
      {clashes.map((clash, i) => (
        <fieldset key={clash.id} class="choice">
          <legend>{legendOf(clash)}</legend>
          {SIDES.map((side) => (
            <label key={side}>
              <input type="radio" name={`clash-${i}`} value={side} required /> {words[side]}
              <Outcome clash={clash} side={side} />
              {side === 'theirs' && clash.by && (
                <small>
                  {clash.by.author || 'Someone'}, revision {clash.by.revision}
                </small>
              )}
            </label>
          ))}
        </fieldset>
      ))}
    </Dialog>
  ));
}
