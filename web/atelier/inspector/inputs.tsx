// Controls that hand in a value once it is whole.

import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import { isComposing } from '../../common/text.ts';
import { useEditor } from '../editor.ts';
import { type FieldId, keyOf, type Typing } from '../typing.ts';
import { chordOf } from '../ui/chords.ts';
import type { Json, Path, Value } from '../world/json.ts';
import { Attention, MIXED } from './binding.ts';
import { readNumber } from './numbers.ts';

const MIXED_TEXT = '—';
const SCRUB_PX_PER_STEP = 6;
/** A longer list is searched by typing, and only this many of its matches are offered. */
const MAX_OPTIONS = 200;
/** More are put in only once the list is reached for, since each pick renders the inspector. */
const MAX_EAGER_OPTIONS = 50;

interface TextInputProps {
  path: Path;
  label: string;
  value: string | typeof MIXED;
  placeholder?: string;
  multiline?: boolean;
  /** Offered while typing. */
  suggest?: (typed: string) => string[];
  /** Throws to refuse the text, which then stays in the box with that message. */
  onCommit: (text: string) => void;
  /** For the up and down arrows. */
  onStep?: (steps: number) => void;
}

/** Gives whether the box is now settled. `insist` overrides a change that was made under the typing. */
function handIn(
  typing: Typing,
  field: FieldId,
  held: string,
  insist: boolean,
  onCommit: (text: string) => void,
): boolean {
  const typed = typing.find(field);
  if (!typed) return true;
  typing.drop(field);
  try {
    if (typed.text === held) return true;
    if (typed.was !== held && !insist)
      throw new Error(`This has become “${held}” meanwhile. Enter puts yours in its place.`);
    onCommit(typed.text);
    return true;
  } catch (error) {
    typing.keep({ ...typed, problem: messageOf(error) });
    return false;
  }
}

/** What is typed is handed in on Enter, on leaving the box, and if the box goes away. Escape drops it. */
export function TextInput({
  path,
  label,
  value,
  placeholder,
  multiline,
  suggest,
  onCommit,
  onStep,
}: TextInputProps): VNode {
  // Suggestions are many, and most boxes are never typed in.
  const [isVisited, setVisited] = useState(false);
  const { typing } = useEditor();
  const field = { addresses: useContext(Attention).addresses, path, label };
  useStore(typing.entries);
  const typed = typing.find(field);
  const held = value === MIXED ? MIXED_TEXT : value;
  const commit = useRef<(insist?: boolean) => boolean>(() => true);
  commit.current = (insist = false) => handIn(typing, field, held, insist, onCommit);
  const key = keyOf(field);
  useLayoutEffect(() => typing.show(key, () => commit.current()), [key]);
  useLayoutEffect(() => () => void commit.current(), []);

  // After Enter or Escape the keyboard rests beside the box: shortcuts work, Tab goes on, and Backspace deletes nothing.
  const rest = useRef<HTMLElement>(null);
  const resting = <i ref={rest} class="resting" tabIndex={-1} />;
  const leave = (): void => rest.current?.focus({ preventScroll: true });

  const press = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Escape') {
      typing.drop(field);
      leave();
    } else if (event.key === 'Enter' && (!multiline || typed?.problem)) {
      if (!event.ctrlKey && !event.metaKey) event.preventDefault();
      if (commit.current(true)) leave();
    } else if (typed?.problem && chordOf(event) === 'Ctrl+Z') {
      event.preventDefault();
      typing.drop(field);
    } else if (steps && onStep) {
      event.preventDefault();
      if (commit.current(true)) onStep(event.shiftKey ? 10 * steps : steps);
    }
  };
  const shared = {
    'aria-label': label,
    'aria-invalid': typed?.problem !== undefined,
    // With nothing typed, undo is the draft's and not the box's.
    'data-settled': typed ? undefined : true,
    value: typed?.text ?? (value === MIXED ? '' : value),
    placeholder: value === MIXED ? MIXED_TEXT : placeholder,
    onInput: (event: Event) =>
      typing.keep({ ...field, text: (event.target as HTMLInputElement).value, was: typed?.was ?? held }),
    onBlur: () => commit.current(),
    onKeyDown: press,
  };
  if (multiline)
    return (
      <>
        <textarea rows={3} {...shared} />
        {resting}
      </>
    );
  const list = suggest && `suggestions-${label}`;
  return (
    <>
      <input
        {...shared}
        list={list}
        autocomplete="off"
        spellcheck={false}
        onFocus={(event) => {
          setVisited(true);
          if (!typed) event.currentTarget.select();
        }}
      />
      {resting}
      {suggest && (
        <datalist id={list}>
          {isVisited && suggest(typed?.text ?? '').map((each) => <option key={each} value={each} />)}
        </datalist>
      )}
    </>
  );
}

interface NumberInputProps {
  path: Path;
  label: string;
  value: number | undefined | typeof MIXED;
  step: number;
  /** Is dragged to scrub the number. */
  handle: string;
  unit?: string;
  /** A vector's boxes have no room for it. */
  showsUnit?: boolean;
  /** Undefined when the field was emptied. */
  onSet: (value: number | undefined) => void;
  onNudge: (by: number, gesture?: unknown) => void;
}

export function NumberInput({
  path,
  label,
  value,
  step,
  handle,
  unit,
  showsUnit,
  onSet,
  onNudge,
}: NumberInputProps): VNode {
  const drag = useRef({ x: 0 });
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
        path={path}
        label={label}
        value={value === MIXED ? value : String(value ?? '')}
        placeholder="auto"
        onCommit={(text) => onSet(readNumber(text, unit))}
        onStep={(steps) => onNudge(steps * step)}
      />
      {showsUnit && <small class="unit">{unit}</small>}
    </span>
  );
}

export interface Option {
  value: Json;
  label: string;
}

interface SelectProps {
  path: Path;
  label: string;
  value: Value | typeof MIXED;
  /** It is gone through more than once, and only as far as is needed. */
  options: Iterable<Option>;
  /** Whether no value is a choice, and what that is called. */
  optional?: boolean;
  none?: string;
  onPick: (value: Value) => void;
}

function firstOf(options: Iterable<Option>, count: number, fits = (_label: string): boolean => true): Option[] {
  const found: Option[] = [];
  for (const option of options) if (fits(option.label) && found.push(option) === count) break;
  return found;
}

export function Select({ path, label, value, options, optional, none = 'None', onPick }: SelectProps): VNode {
  const [isVisited, setVisited] = useState(false);
  if (firstOf(options, MAX_OPTIONS + 1).length > MAX_OPTIONS) {
    const called = (text: string): Option | undefined => firstOf(options, 1, (each) => each === text)[0];
    const pick = (text: string): void => {
      const named = called(text) ?? called(text.trim());
      if (!named && (text.trim() !== '' || !optional)) throw new Error(`“${text}” is not one of the choices.`);
      onPick(named?.value);
    };
    const suggest = (typed: string): string[] =>
      firstOf(options, MAX_OPTIONS, (each) => each.includes(typed)).map((option) => option.label);
    return (
      <TextInput
        path={path}
        label={label}
        value={value === MIXED ? value : String(value ?? '')}
        placeholder={none}
        suggest={suggest}
        onCommit={pick}
      />
    );
  }
  const choices: { value: Value; label: string }[] = optional
    ? [{ value: undefined, label: none }, ...options]
    : [...options];
  const index = choices.findIndex((choice) => choice.value === value);
  const pick = (select: HTMLSelectElement): void => {
    const picked = choices[Number(select.value)];
    // It shows the draft's value, which a choice that is refused or cancelled leaves as it was.
    select.value = String(index);
    onPick(picked?.value);
  };
  const visit = (): void => setVisited(true);
  const isWhole = isVisited || choices.length <= MAX_EAGER_OPTIONS;
  return (
    <select
      aria-label={label}
      value={index}
      onChange={(event) => pick(event.currentTarget)}
      onFocus={visit}
      onPointerDown={visit}
    >
      {index < 0 && (
        <option value={-1} disabled>
          {value === MIXED ? MIXED_TEXT : String(value ?? '') || 'Choose…'}
        </option>
      )}
      {choices.map(
        (choice, i) =>
          (isWhole || i === index) && (
            <option key={i} value={i}>
              {choice.label}
            </option>
          ),
      )}
    </select>
  );
}
