// The widgets for single values.

import { Link, Unlink } from 'lucide';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { clamp } from '../../common/clamp.ts';
import { rename } from '../actions/objects.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { Vector } from '../viewport/viewport.ts';
import { withStateRenamed } from '../world/graphs.ts';
import { asList, type JsonObject, type Value } from '../world/json.ts';
import { namespaceDeclaredBy } from '../world/references.ts';
import type { Schema } from '../world/schema.ts';
import { withLayerRenamed } from '../world/sculpting.ts';
import { type Binding, common, defaultOf, MIXED, shownValue } from './binding.ts';
import { NumberInput, Select, TextInput } from './inputs.tsx';
import type { Widget } from './layout.ts';
import { ReferencePicker } from './reference-picker.tsx';

export interface ControlProps {
  of: Binding;
}

const AXES = ['X', 'Y', 'Z'];

const tidy = (number: number): number => Number(number.toFixed(6)) + 0;

/** An emptied box goes back to its default, and only some have one. */
function needed(number: number | undefined): number {
  if (number === undefined) throw new Error('This needs a number.');
  return number;
}

function stepOf({ type, minimum = Number.NEGATIVE_INFINITY, maximum }: Schema): number {
  const isAngle = minimum === -360 || minimum === -36000;
  return type === 'integer' || isAngle ? 1 : maximum === 1 ? 0.01 : 0.1;
}

/** A nudge stops at the end of the range. What is typed is the validator's to judge. */
function nudged(
  { minimum = Number.NEGATIVE_INFINITY, maximum = Number.POSITIVE_INFINITY }: Schema,
  value: number,
): number {
  return clamp(tidy(value), minimum, maximum);
}

/** For a slider or a colour well, whose every input until it is let go is one step to undo. */
function useSweep(
  of: Binding,
  parse: (text: string) => Value,
): { onInput: (event: Event) => void; onChange: () => void } {
  const gesture = useRef({});
  return {
    onInput: (event) => of.update(() => parse((event.target as HTMLInputElement).value), gesture.current),
    onChange: () => {
      gesture.current = {};
    },
  };
}

function NumberControl({ of }: ControlProps): VNode {
  const value = shownValue(of) as number | undefined | typeof MIXED;
  const sweep = useSweep(of, Number);
  const isFraction = of.schema.minimum === 0 && of.schema.maximum === 1;
  const unit = of.schema['x-unit'];
  return (
    <>
      {isFraction && (
        <input
          type="range"
          min={0}
          max={1}
          step={0.01}
          tabIndex={-1}
          aria-hidden="true"
          value={value === MIXED ? 0 : value}
          {...sweep}
        />
      )}
      <NumberInput
        path={of.path}
        label={of.title}
        value={value}
        step={stepOf(of.schema)}
        handle="↔"
        unit={isFraction ? '×' : unit}
        showsUnit={unit !== undefined}
        onSet={(number) => of.update(() => (of.required ? needed(number) : number))}
        onNudge={(by, gesture) =>
          of.update((old) => nudged(of.schema, Number(old ?? defaultOf(of) ?? 0) + by), gesture)
        }
      />
    </>
  );
}

/** A scale may be one number, and its axes can be linked. */
function VectorControl({ of }: ControlProps): VNode {
  const [linked, setLinked] = useState(false);
  const isScale = of.schema.anyOf !== undefined;
  const component = of.schema.items ?? of.schema.anyOf?.[0] ?? {};
  const vectorOf = (value: Value = defaultOf(of)) =>
    (typeof value === 'number' ? [value, value, value] : value) as Vector | undefined;
  const edit = (axis: number, change: (old: number) => number, gesture?: unknown): void =>
    of.update((value) => {
      const old = vectorOf(value) ?? [0, 0, 0];
      const [from = 0, to] = [old[axis], change(old[axis] ?? 0)];
      const next = old.map((each, i) => (i === axis ? to : linked && from !== 0 ? tidy((each * to) / from) : each));
      return isScale && next.every((each) => each === to) ? to : next;
    }, gesture);
  return (
    <>
      {AXES.map((name, axis) => (
        <NumberInput
          key={name}
          path={of.path}
          unit={of.schema['x-unit']}
          label={`${of.title} ${name}`}
          value={common(of.values.map((value) => vectorOf(value)?.[axis]))}
          step={stepOf(component)}
          handle={name}
          onSet={(number) => edit(axis, () => needed(number ?? vectorOf()?.[axis]))}
          onNudge={(by, gesture) => edit(axis, (old) => nudged(component, old + by), gesture)}
        />
      ))}
      {isScale && (
        <IconButton
          icon={linked ? Link : Unlink}
          label="Keep proportions"
          pressed={linked}
          onClick={() => setLinked(!linked)}
        />
      )}
    </>
  );
}

/** A colour well takes only six digits. What is no colour is black. */
function hexOf(color = ''): string {
  if (/^#[\da-f]{6}$/.test(color)) return color;
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  return pen ? String(Object.assign(pen, { fillStyle: color }).fillStyle) : color;
}

function ColorControl({ of }: ControlProps): VNode {
  const value = shownValue(of) as string | typeof MIXED;
  const commit = (text: string): void =>
    of.update(() => (text.trim() === '' ? undefined : text.trim().replace(/^(?=([\da-f]{3}){1,2}$)/i, '#')));
  return (
    <>
      <input
        type="color"
        aria-label={`Pick the ${of.title.toLowerCase()}`}
        value={hexOf(value === MIXED ? '' : value)}
        {...useSweep(of, String)}
      />
      <TextInput path={of.path} label={of.title} value={value ?? ''} onCommit={commit} />
    </>
  );
}

const isLayerId = ({ path }: Binding): boolean => path.at(-1) === 'id' && path.at(-3) === 'layers';

function renameLayer(of: Binding, to: string): void {
  const terrain = of.parent?.parent?.parent;
  terrain?.update((value) => withLayerRenamed(value as JsonObject, Number(of.path.at(-2)), to), undefined, 'layer');
}

const isStateId = ({ path, parent }: Binding): boolean => path.at(-1) === 'id' && parent?.schema.name === 'graphState';

function renameState(of: Binding, to: string): void {
  const layer = of.parent?.parent?.parent;
  layer?.update((value) => withStateRenamed(value as JsonObject, Number(of.path.at(-2)), to), undefined, 'state');
}

/** An id that other things refer to is renamed, so that they follow. */
function TextControl({ of }: ControlProps): VNode {
  const editor = useEditor();
  const value = common(of.values);
  const namespace = of.parent && namespaceDeclaredBy(of.parent.schema, of.path.at(-1) ?? '');
  const commit = (text: string): void => {
    if (namespace) rename(editor, namespace, String(value), text.trim());
    else if (isStateId(of)) renameState(of, text.trim());
    else if (isLayerId(of)) renameLayer(of, text.trim());
    else of.update(() => (text === '' && !of.required ? undefined : text));
  };
  return (
    <TextInput
      path={of.path}
      label={of.title}
      value={value === MIXED ? value : String(value ?? '')}
      placeholder={of.schema.default as string | undefined}
      multiline={of.schema['x-kind'] === 'text'}
      onCommit={commit}
    />
  );
}

function JsonControl({ of }: ControlProps): VNode {
  const value = shownValue(of);
  const parse = (text: string): Value => {
    try {
      return text.trim() === '' ? undefined : JSON.parse(text);
    } catch {
      throw new Error('This needs JSON, such as 3, "text" or [1, 2].');
    }
  };
  return (
    <TextInput
      path={of.path}
      label={of.title}
      value={value === MIXED ? value : (JSON.stringify(value) ?? '')}
      onCommit={(text) => of.update(() => parse(text))}
    />
  );
}

function SwitchControl({ of }: ControlProps): VNode {
  const value = shownValue(of);
  return (
    <input
      type="checkbox"
      aria-label={of.title}
      checked={value === true}
      indeterminate={value === MIXED}
      onChange={({ currentTarget: { checked } }) => of.update(() => checked)}
    />
  );
}

/** `words` stand for the schema's choices, or for true and false, in their order. */
export function ChoiceControl({ of, words }: ControlProps & { words?: readonly string[] }): VNode {
  const options = (of.schema.enum ?? [true, false]).map((value, i) => ({ value, label: words?.[i] ?? String(value) }));
  const optional = !of.required && of.schema.default === undefined;
  return (
    <Select
      path={of.path}
      label={of.title}
      value={shownValue(of)}
      options={options}
      optional={optional}
      onPick={(value) => of.update(() => value)}
    />
  );
}

/** Only the brush adds to them. */
function StrokesControl({ of }: ControlProps): VNode {
  const count = common(of.values.map((value) => asList(value).length));
  return <span class="muted">{count === MIXED ? 'these differ' : count.toLocaleString('en')}</span>;
}

export type ValueWidget = Exclude<Widget, 'entities' | 'list' | 'sentence' | 'group' | 'props' | 'overrides'>;

export const CONTROLS: Record<ValueWidget, (props: ControlProps) => VNode> = {
  constant: ({ of }) => <span class="muted">{String(of.schema.const)}</span>,
  reference: ReferencePicker,
  choice: ChoiceControl,
  vector: VectorControl,
  color: ColorControl,
  text: TextControl,
  line: TextControl,
  number: NumberControl,
  switch: SwitchControl,
  json: JsonControl,
  strokes: StrokesControl,
};
