import { Fragment, type VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { countOf } from '../ui/words.ts';
import { valueAt } from '../world/json.ts';
import { settersOf, withoutProp } from '../world/scripts.ts';
import { type Binding, bindKey, common, MIXED, shownValue } from './binding.ts';
import { CONTROLS, type ValueWidget } from './controls.tsx';
import { FaultNote, marker, Row } from './frames.tsx';
import { TextInput } from './inputs.tsx';
import { widgetOf } from './layout.ts';
import { propsSchema } from './prop-schemas.ts';

/** Unlike other texts, a prop can be empty where its default is not. */
function PropText({ of }: { of: Binding }): VNode {
  const value = shownValue(of);
  return (
    <TextInput
      path={of.path}
      label={of.title}
      value={value === MIXED ? value : String(value)}
      onCommit={(text) => of.update(() => text)}
    />
  );
}

/** For a prop that its script has lost, which many objects may still set. */
function Removal({ script, prop }: { script: string; prop: string }): VNode {
  const { draft, world } = useEditor();
  const count = settersOf(world, script, prop).length;
  const remove = (): void => draft.edit(`Remove ${prop}`, (now) => withoutProp(now, script, prop));
  return (
    <button class="button add" type="button" onClick={remove}>
      Remove “{prop}”{count > 1 && ` from all ${countOf(count, 'object')}`}
    </button>
  );
}

/** A row for each prop that the script declares, and for each other that is set. */
export function Props({ of: unknown }: { of: Binding }): VNode | null {
  const declarations = useStore(useEditor().stage.declarations);
  const id = common(unknown.parent?.values.map((value) => valueAt(value, ['id'])) ?? []);
  if (id === MIXED) return null;
  const declared = declarations.find((each) => each.id === id);
  const of = { ...unknown, schema: propsSchema(declared?.props ?? [], unknown.values) };
  const keys = Object.keys(of.schema.properties ?? {});
  const row = (key: string): VNode => {
    const prop = bindKey(of, key);
    const widget = widgetOf(prop.schema) as ValueWidget;
    const Control = widget === 'line' ? PropText : CONTROLS[widget];
    return (
      <Fragment key={key}>
        <Row of={prop}>
          <Control of={prop} />
        </Row>
        {declared && prop.schema.default === undefined && <Removal script={declared.id} prop={key} />}
      </Fragment>
    );
  };
  return (
    <div class="props" {...marker(of.path)}>
      <FaultNote of={of} showOwn={keys} />
      {keys.map(row)}
    </div>
  );
}
