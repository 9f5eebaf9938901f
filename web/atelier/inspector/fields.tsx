// Walks the schema: groups of keys, lists, and sentences, down to single values.

import { ArrowDown, ArrowUp, Ellipsis, Plus, Trash2 } from 'lucide';
import type { VNode } from 'preact';
import { type Editor, useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { MenuButton, type MenuItem } from '../ui/menu.tsx';
import { attempt } from '../ui/messages.ts';
import { asList, type Json, valueAt } from '../world/json.ts';
import { type Schema, variantFor, variantsOf } from '../world/schema.ts';
import { type Binding, bindEntry, bindKey, common, MIXED } from './binding.ts';
import { ChoiceControl, CONTROLS, type ValueWidget } from './controls.tsx';
import { EntityList } from './entity-list.tsx';
import { FaultNote, marker, Row, Section } from './frames.tsx';
import { blankOf, isSettings, layoutOf, piecesOf, widgetOf } from './layout.ts';
import { Overrides } from './overrides.tsx';
import { Props } from './props.tsx';
import { pickNewScript, surroundingsOf } from './reference-picker.tsx';

/** In a longer list, entries start folded. So do parts, which would push what an object does out of view. */
const MAX_UNFOLDED = 1;

interface FieldProps {
  of: Binding;
  /** For an entry of a list: what moves and removes it. */
  entryItems?: MenuItem[];
  folded?: boolean;
}

const keyOf = ({ path }: Binding): string => String(path.findLast((key) => typeof key === 'string'));

/** Adds these keys, each with a value to start from. */
function additions(editor: Editor, owner: Binding, keys: string[], prefix = ''): MenuItem[] {
  return keys.map((key) => {
    const binding = bindKey(owner, key);
    const run = async (): Promise<void> => {
      const around = await surroundingsOf(editor, binding);
      if (key === 'script' && around.candidates('script').length === 0)
        return pickNewScript(editor, bindKey(binding, 'id'));
      binding.update((value) => value ?? blankOf(binding.schema, key, around));
      editor.sought.set(binding.path);
    };
    return {
      label: prefix ? prefix + binding.title.toLowerCase() : binding.title,
      hint: binding.schema.description,
      run,
    };
  });
}

function EntryMenu({ of, items }: { of: Binding; items: MenuItem[] }): VNode {
  return (
    <MenuButton label={`Options of ${of.title.toLowerCase()}`} icon={Ellipsis} compact columns={() => [{ items }]} />
  );
}

/** The keys of an object; with `only`, some of them. Single values come first. */
export function Keys({ of, only = () => true }: { of: Binding; only?: (key: string) => boolean }): VNode {
  const editor = useEditor();
  const layout = layoutOf(of.schema, of.values);
  const [shown, offered] = [layout.shown.filter(only), layout.offered.filter(only)];
  const bindings = shown.map((key) => bindKey(of, key));
  const isValue = ({ schema }: Binding): number => Number(Object.hasOwn(CONTROLS, widgetOf(schema) ?? ''));
  const items = additions(editor, of, offered, offered.length === 1 ? 'Add ' : '');
  const [single] = items.length === 1 ? items : [];
  return (
    <>
      <FaultNote of={of} showOwn={layout.shown} />
      {bindings
        .toSorted((a, b) => isValue(b) - isValue(a))
        .map((binding) => (
          <Field key={keyOf(binding)} of={binding} />
        ))}
      {single && (
        <button class="button add" type="button" title={single.hint} onClick={() => attempt(single.run)}>
          {single.label}
        </button>
      )}
      {items.length > 1 && (
        <MenuButton label="Add component" icon={Plus} class="button add" columns={() => [{ items }]} />
      )}
    </>
  );
}

function Group({ of, entryItems, folded }: FieldProps): VNode {
  const removable = !of.required && !isSettings(of.schema);
  const names = ['prompt', 'id', 'cue', 'to', 'clip', 'shared', 'shape', 'model'].map((key) =>
    valueAt(of.values[0], [key]),
  );
  const tools = entryItems ? (
    <EntryMenu of={of} items={entryItems} />
  ) : (
    removable && (
      <IconButton icon={Trash2} label={`Remove ${of.title.toLowerCase()}`} onClick={() => of.update(() => undefined)} />
    )
  );
  return (
    <Section
      of={of}
      summary={entryItems && String(names.find(Boolean) ?? '')}
      folded={folded ?? keyOf(of) === 'bones'}
      tools={tools}
      body={() => <Keys of={of} />}
    />
  );
}

function SentenceEntry({ of: entry, entryItems = [] }: FieldProps): VNode {
  const editor = useEditor();
  const [variant = entry.schema, other] = new Set(entry.values.map((value) => variantFor(entry.schema, value)));
  const of = { ...entry, schema: other ? {} : variant };
  const pieces = piecesOf(of.schema);
  const beneath = (key: string): boolean => !pieces.some((piece, i) => i % 2 === 1 && piece === key);
  const { shown, offered } = layoutOf(of.schema, of.values, true);
  const widget = (key: string): VNode => {
    const binding = bindKey(of, key);
    const Control = CONTROLS[widgetOf(binding.schema) as ValueWidget];
    return (
      <span key={key} {...marker(binding.path)}>
        {key === 'to' || key === 'is' ? (
          <ChoiceControl of={binding} words={variant['x-words']} />
        ) : (
          <Control of={binding} />
        )}
      </span>
    );
  };
  return (
    <fieldset class="sentence" aria-label={of.title} {...marker(of.path)}>
      <header>
        <p title={variant.description}>{pieces.map((piece, i) => (i % 2 === 1 ? widget(piece) : piece))}</p>
        <EntryMenu of={of} items={[...additions(editor, of, offered.filter(beneath), 'Add: '), ...entryItems]} />
      </header>
      <FaultNote of={of} showOwn={shown.filter(beneath)} />
      {shown.filter(beneath).map((key) => (
        <Field key={key} of={bindKey(of, key)} />
      ))}
    </fieldset>
  );
}

function entryItemsOf(list: Binding, index: number, length: number): MenuItem[] {
  const moveTo = (to: number) => () =>
    list.update((value) =>
      asList(value)
        .toSpliced(index, 1)
        .toSpliced(to, 0, asList(value)[index] as Json),
    );
  return [
    { label: 'Move up', icon: ArrowUp, disabled: index === 0, run: moveTo(index - 1) },
    { label: 'Move down', icon: ArrowDown, disabled: index === length - 1, run: moveTo(index + 1) },
    { label: 'Remove', icon: Trash2, run: () => list.update((value) => asList(value).toSpliced(index, 1)) },
  ];
}

function List({ of }: FieldProps): VNode {
  const editor = useEditor();
  const items = of.schema.items ?? {};
  const length = common(of.values.map((value) => asList(value).length));
  const indexes = length === MIXED ? [] : Array.from({ length }, (_, i) => i);
  const append = async (schema: Schema): Promise<void> => {
    const around = await surroundingsOf(editor, of);
    of.update((value) => {
      const entries = [...asList(value)];
      do entries.push(blankOf(schema, keyOf(of), around, entries));
      while (entries.length < (of.schema.minItems ?? 0));
      return entries;
    });
    editor.sought.set([...of.path, indexes.length]);
  };
  const label = `Add to ${of.title.toLowerCase()}`;
  const kinds = variantsOf(items).map((variant) => ({
    label: variant.title ?? '',
    hint: variant.description,
    run: () => append(variant),
  }));
  const add =
    kinds.length > 0 ? (
      <MenuButton label={label} icon={Plus} compact columns={() => [{ items: kinds }]} />
    ) : (
      <IconButton icon={Plus} label={label} onClick={() => attempt(() => append(items))} />
    );
  const body = (): VNode => (
    <>
      <FaultNote of={of} showOwn={indexes} />
      {indexes.map((i) => (
        <Field
          key={i}
          of={bindEntry(of, i)}
          entryItems={entryItemsOf(of, i, indexes.length)}
          folded={indexes.length > MAX_UNFOLDED || keyOf(of) === 'parts'}
        />
      ))}
    </>
  );
  return (
    <Section of={of} summary={length === MIXED ? 'these differ' : String(length || 'none')} tools={add} body={body} />
  );
}

const CONTAINERS = {
  group: Group,
  list: List,
  sentence: SentenceEntry,
  entities: EntityList,
  props: Props,
  overrides: ({ of }: FieldProps) => <Overrides of={of} Keys={Keys} />,
};

function Field(props: FieldProps): VNode {
  const { of, entryItems } = props;
  const widget = widgetOf(of.schema) ?? 'line';
  if (Object.hasOwn(CONTAINERS, widget)) {
    const Container = CONTAINERS[widget as keyof typeof CONTAINERS];
    return <Container {...props} />;
  }
  const Control = CONTROLS[widget as ValueWidget];
  return (
    <Row of={of} menu={entryItems && <EntryMenu of={of} items={entryItems} />}>
      <Control of={of} />
    </Row>
  );
}
