// Controls that hand in a value once it is whole.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isComposing } from '../../common/text.ts';
import type { Json, Value } from '../world/json.ts';
import { MIXED } from './binding.ts';

const MIXED_TEXT = '—';
const SCRUB_PX_PER_STEP = 6;
/** A longer list is searched by typing, and only this many of its matches are offered. */
const MAX_OPTIONS = 200;

interface TextInputProps {
  label: string;
  value: string | typeof MIXED;
  placeholder?: string;
  multiline?: boolean;
  /** Offered while typing. */
  suggestions?: readonly string[];
  onCommit: (text: string) => void;
  /** For the up and down arrows. */
  onStep?: (steps: number) => void;
}

/** What is typed is handed in on Enter, on leaving the field, and if the field goes away. Escape drops it. */
export function TextInput({
  label,
  value,
  placeholder,
  multiline,
  suggestions,
  onCommit,
  onStep,
}: TextInputProps): VNode {
  const [, redraw] = useState({});
  const typed = useRef<string | null>(null);
  const type = (text: string | null): void => {
    typed.current = text;
    redraw({});
  };
  const commit = useRef(() => {});
  commit.current = () => {
    const text = typed.current;
    type(null);
    if (text !== null && text !== value) onCommit(text);
  };
  useLayoutEffect(() => () => commit.current(), []);

  const press = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Escape') type(null);
    if (event.key === 'Escape' || (event.key === 'Enter' && !multiline)) (event.target as HTMLElement).blur();
    if (steps && onStep) {
      event.preventDefault();
      commit.current();
      onStep(event.shiftKey ? 10 * steps : steps);
    }
  };
  const shared = {
    'aria-label': label,
    value: typed.current ?? (value === MIXED ? '' : value),
    placeholder: value === MIXED ? MIXED_TEXT : placeholder,
    onInput: (event: Event) => type((event.target as HTMLInputElement).value),
    onBlur: () => commit.current(),
    onKeyDown: press,
  };
  if (multiline) return <textarea rows={3} {...shared} />;
  const list = suggestions && `suggestions-${label}`;
  return (
    <>
      <input
        {...shared}
        list={list}
        autocomplete="off"
        spellcheck={false}
        onFocus={(event) => event.currentTarget.select()}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions
            .filter((each) => each.includes(typed.current ?? ''))
            .slice(0, MAX_OPTIONS)
            .map((each) => (
              <option key={each} value={each} />
            ))}
        </datalist>
      )}
    </>
  );
}

interface NumberInputProps {
  label: string;
  value: number | undefined | typeof MIXED;
  step: number;
  /** Is dragged to scrub the number. */
  handle: string;
  unit?: string;
  /** Undefined when the field was emptied. */
  onSet: (value: number | undefined) => void;
  onNudge: (by: number, gesture?: unknown) => void;
}

export function NumberInput({ label, value, step, handle, unit, onSet, onNudge }: NumberInputProps): VNode {
  const drag = useRef({ x: 0 });
  const commit = (text: string): void => {
    const number = Number(text.replace(',', '.'));
    if (Number.isFinite(number)) onSet(text.trim() === '' ? undefined : number);
  };
  const grab = (event: PointerEvent): void => {
    (event.target as Element).setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX };
  };
  const scrub = (event: PointerEvent): void => {
    const steps = Math.trunc((event.clientX - drag.current.x) / SCRUB_PX_PER_STEP);
    if (steps === 0 || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
    drag.current.x += steps * SCRUB_PX_PER_STEP;
    onNudge(steps * step, drag.current);
  };
  return (
    <span class="number">
      <b class={`handle axis-${handle}`} aria-hidden="true" onPointerDown={grab} onPointerMove={scrub}>
        {handle}
      </b>
      <TextInput
        label={label}
        value={value === MIXED ? value : String(value ?? '')}
        placeholder="auto"
        onCommit={commit}
        onStep={(steps) => onNudge(steps * step)}
      />
      {unit && <small class="unit">{unit}</small>}
    </span>
  );
}

export interface Option {
  value: Json;
  label: string;
}

interface SelectProps {
  label: string;
  value: Value | typeof MIXED;
  options: readonly Option[];
  /** Whether "None" is a choice. */
  optional?: boolean;
  onPick: (value: Value) => void;
}

export function Select({ label, value, options, optional, onPick }: SelectProps): VNode {
  if (options.length > MAX_OPTIONS) {
    const pick = (text: string): void => {
      const named = options.find((option) => option.label === text);
      onPick(named ? named.value : text || undefined);
    };
    const suggestions = options.map((option) => option.label);
    return (
      <TextInput
        label={label}
        value={value === MIXED ? value : String(value ?? '')}
        placeholder="None"
        suggestions={suggestions}
        onCommit={pick}
      />
    );
  }
  const choices: { value: Value; label: string }[] = optional
    ? [{ value: undefined, label: 'None' }, ...options]
    : [...options];
  const index = choices.findIndex((choice) => choice.value === value);
  const pick = (select: HTMLSelectElement): void => {
    const picked = choices[Number(select.value)];
    // It shows the draft's value, which a choice that is refused or cancelled leaves as it was.
    select.value = String(index);
    onPick(picked?.value);
  };
  return (
    <select aria-label={label} value={index} onChange={(event) => pick(event.currentTarget)}>
      {index < 0 && (
        <option value={-1} disabled>
          {value === MIXED ? MIXED_TEXT : String(value ?? '') || 'Choose…'}
        </option>
      )}
      {choices.map((choice, i) => (
        <option key={i} value={i}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}
