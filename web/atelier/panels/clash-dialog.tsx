import type { Choices, Clash } from '../answers.ts';
import type { Occasion } from '../draft/draft.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { ValueText } from '../ui/value-text.tsx';

function wording(occasion: Occasion): { title: string; text: string; mine: string; theirs: string } {
  if (occasion.type === 'save') {
    const who = occasion.by.author || 'Someone else';
    const text = `${who} saved revision ${occasion.by.revision}, and changed what you have changed. Everything else is merged.`;
    return { title: 'Your changes clash', text, mine: 'Keep mine', theirs: 'Keep theirs' };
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

/** Nothing is chosen beforehand: each clash needs a decision. */
export function settleClashes(clashes: Clash[], occasion: Occasion): Promise<Choices | null> {
  const words = wording(occasion);
  const sides = ['mine', 'theirs'] as const;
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
          {sides.map((side) => (
            <button key={side} class="link" type="button" onClick={(event) => chooseAll(event, side)}>
              For all: {words[side].toLowerCase()}
            </button>
          ))}
        </p>
      )}
      {clashes.map((clash, i) => (
        <fieldset key={clash.id} class="choice">
          <legend>{[clash.entity || 'The world', ...clash.path].join(' › ')}</legend>
          {sides.map((side) => (
            <label key={side}>
              <input type="radio" name={`clash-${i}`} value={side} required /> {words[side]}
              <ValueText value={clash[side]} absent={clash.path.length === 0 ? 'deleted' : 'not set'} />
            </label>
          ))}
        </fieldset>
      ))}
    </Dialog>
  ));
}
