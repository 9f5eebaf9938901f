// What surrounds a widget: its label, its fold, and the validator's word on it.

import { ChevronDown, ChevronRight, RotateCcw } from 'lucide';
import type { ComponentChildren, VNode } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { asSentence } from '../../common/text.ts';
import { type Path, startsWith } from '../world/json.ts';
import { Attention, type Binding } from './binding.ts';

/** Marks the element that stands for a field. */
export const marker = (path: Path): { 'data-field': string } => ({ 'data-field': path.join('.') });

/** The faults that lie within this field and not within one of the keys or entries that `showOwn`. */
export function FaultNote({ of, showOwn = [] }: { of: Binding; showOwn?: Path }): VNode {
  const own = useContext(Attention).faults.filter(
    ({ field }) => startsWith(field, of.path) && !showOwn.includes(field[of.path.length] ?? ''),
  );
  return (
    <>
      {own.map(({ cause }, i) => (
        <p key={i} class="fault">
          {asSentence(cause)}
        </p>
      ))}
    </>
  );
}

export function Row({ of, menu, children }: { of: Binding; menu?: VNode; children: ComponentChildren }): VNode {
  const isSet = of.values.some((value) => value !== undefined);
  const resets = isSet && !of.required && of.schema['x-ref'] !== 'object';
  return (
    <div class={isSet ? 'property' : 'property unset'} {...marker(of.path)}>
      <span class="label" title={of.schema.description}>
        {of.title}
      </span>
      <span class="control">{children}</span>
      {menu}
      {resets && (
        <button
          class="tool reset"
          type="button"
          aria-label={`Reset ${of.title.toLowerCase()}`}
          title="Back to the default"
          onClick={() => of.update(() => undefined)}
        >
          <Icon of={RotateCcw} />
        </button>
      )}
      <FaultNote of={of} />
    </div>
  );
}

interface SectionProps {
  of: Binding;
  /** After the title. */
  summary?: string;
  folded?: boolean;
  tools?: ComponentChildren;
  /** Called only while it is open. */
  body: () => ComponentChildren;
}

/** By key, the sections that the creator has folded. They stay so from one selection to the next. */
const foldedByHand = new Set<Path[number]>();

/** It opens by itself for a field that is sought or at fault. */
export function Section({ of, summary, folded = false, tools, body }: SectionProps): VNode {
  const { faults, sought } = useContext(Attention);
  const [, redraw] = useState({});
  const key = of.path.length === 1 ? of.path[0] : undefined;
  const open = useRef(!folded && !foldedByHand.has(key ?? ''));
  if ([...faults.map(({ field }) => field), sought].some((field) => field && startsWith(field, of.path)))
    open.current = true;
  const toggle = (): void => {
    open.current = !open.current;
    if (key !== undefined) foldedByHand[open.current ? 'delete' : 'add'](key);
    redraw({});
  };
  return (
    <fieldset class="section" aria-label={of.title} {...marker(of.path)}>
      <header>
        <button type="button" aria-expanded={open.current} title={of.schema.description} onClick={toggle}>
          <Icon of={open.current ? ChevronDown : ChevronRight} />
          {of.title} <small class="name">{summary}</small>
        </button>
        {tools}
      </header>
      {open.current && <div class="section-body">{body()}</div>}
    </fieldset>
  );
}
