import { FileCode, Stamp } from 'lucide';
import type { VNode } from 'preact';
import { Facts } from '../../common/facts.tsx';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { addManager, importersOf } from '../actions/scripts.ts';
import { useEditor } from '../editor.ts';
import { objectIcon } from '../panels/object-icon.ts';
import { attempt } from '../ui/messages.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { holdersOf, placedAt, scriptAt, scriptPath } from '../world/scripts.ts';
import { type Address, entityAt, holderOf, type Script } from '../world/world.ts';
import { type Binding, bindKey } from './binding.ts';
import { Row } from './frames.tsx';
import { TextInput } from './inputs.tsx';

/** As the engine writes a path, so that the draft and its save are the same. */
const PLAIN_PATH = /^(\.\.\/)*((?!\.\.?\/)[^\\/]+\/)*[^\\/]+\.[tj]s$/;

function PathRow({ of, script }: { of: Binding; script: Script }): VNode {
  const editor = useEditor();
  const commit = (text: string): void => {
    const path = text.trim() || scriptPath({ id: script.id });
    if (!PLAIN_PATH.test(path)) throw new Error('A path is like “scripts/door.ts”, and ends in .ts or .js.');
    const other = scriptAt(editor.world, path);
    if (other && other.id !== script.id) throw new Error(`“${other.id}” is at that path.`);
    of.update((entry) => placedAt(entry as Script, path), undefined, 'path');
  };
  return (
    <Row of={bindKey(of, 'path')}>
      <TextInput path={['path']} label="Path" value={scriptPath(script)} onCommit={commit} />
    </Row>
  );
}

/** Stands for a script's `file`, `sha256` and `path`. */
export function ScriptDetails({ of }: { of: Binding }): VNode {
  const editor = useEditor();
  const script = of.values[0] as Script;
  const declared = useStore(editor.stage.declarations).find(({ id }) => id === script.id);
  const importers = importersOf(editor, script.id).map((id): Address => ({ kind: 'script', id }));
  const users = [...holdersOf(editor.world, script.id), ...importers];
  const user = (address: Address, index: number): VNode => (
    <button key={index} class="row" type="button" onClick={() => editor.select([address])}>
      <Icon
        of={
          { script: FileCode, template: Stamp }[String(address.kind)] ??
          objectIcon(entityAt(editor.world, address) ?? {})
        }
      />
      <span class="name">{address.id}</span>{' '}
      <small>{address.place === undefined ? 'imports it' : holderOf(address.place).id}</small>
    </button>
  );
  return (
    <div class="script-details">
      <PathRow of={of} script={script} />
      {declared ? (
        <Facts
          facts={{
            Handlers: declared.handlers.join(', ') || 'none',
            Props: declared.props.map(([name]) => name).join(', ') || 'none',
          }}
        />
      ) : (
        <p class="muted">
          Other scripts can import it. Objects can have it once it has <code>export default script(…)</code>.
        </p>
      )}
      <div class="actions">
        <button class="button" type="button" onClick={() => editor.openScript({ script })}>
          Open
        </button>
        <button
          class="button"
          type="button"
          title="An object that has only this script"
          disabled={!declared}
          data-once
          onClick={() => attempt(() => addManager(editor, script))}
        >
          Place as a manager
        </button>
      </div>
      <h3>Used by</h3>
      <VirtualList
        class="users"
        role="group"
        aria-label="Used by"
        data-empty={users.length > 0 ? undefined : 'Nothing yet. Select an object, and choose Add component, Script.'}
        rows={users}
        row={user}
      />
    </div>
  );
}
