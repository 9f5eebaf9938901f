import { CircleAlert, FileCode, Plus, Upload } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import { addLooseScript, importersOf } from '../actions/scripts.ts';
import { type Editor, useEditor } from '../editor.ts';
import { attempt } from '../ui/messages.ts';
import { countOf } from '../ui/words.ts';
import { holdersOf, scriptPath } from '../world/scripts.ts';
import type { Script } from '../world/world.ts';
import { ImportStatus } from './import-status.tsx';

function usesOf(editor: Editor, id: string): string {
  const holders = holdersOf(editor.world, id);
  const counts = {
    object: holders.filter(({ kind }) => kind === 'object').length,
    template: holders.filter(({ kind }) => kind === 'template').length,
    script: importersOf(editor, id).length,
  };
  const users = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? countOf(count, noun) : []));
  return users.length > 0 ? `Used by ${users.join(', ')}` : 'Not used';
}

function ScriptRow({ script }: { script: Script }): VNode {
  const editor = useEditor();
  const { id } = script;
  const isOpen = useStore(editor.scripts.open)?.script.id === id;
  const at = useStore(editor.stage.fault)?.address;
  const isFaulty = at?.kind === 'script' && at.id === id;
  const isUnsaved = editor.draft.state.get().unsaved.some((change) => change.kind === 'script' && change.id === id);
  const open = (): void => {
    editor.select([{ kind: 'script', id }]);
    editor.openScript({ script });
  };
  return (
    <li>
      <button
        class={isFaulty ? 'row bad' : 'row'}
        type="button"
        aria-label={`Script ${id}`}
        aria-current={isOpen}
        onClick={open}
      >
        <Icon of={isFaulty ? CircleAlert : FileCode} />
        <span class="name">
          {id} {script.path !== undefined && script.path !== id && <small>{script.path}</small>}
        </span>
        {isUnsaved && <i class="dot" aria-hidden="true" title="Changed since the last save" />}
        <small>{usesOf(editor, id)}</small>
      </button>
    </li>
  );
}

export function Scripts(): VNode {
  const editor = useEditor();
  const { scripts = [] } = useStore(editor.draft.state).world;
  useStore(editor.stage.declarations);
  const [query, setQuery] = useState('');
  const shown = scripts
    .filter((script) => `${script.id} ${scriptPath(script)}`.toLowerCase().includes(query.trim().toLowerCase()))
    .sort((a, b) => a.id.localeCompare(b.id));
  const empty =
    scripts.length > 0 ? 'Nothing matches.' : 'Make a script, or drop .ts and .js files, a folder or a ZIP file here.';
  return (
    <div class="scripts">
      <div class="actions">
        <button class="button" type="button" onClick={() => attempt(() => addLooseScript(editor))}>
          <Icon of={Plus} /> New script…
        </button>
        <button class="button" type="button" onClick={() => importFiles(editor, pickFiles('files'))}>
          <Icon of={Upload} /> Import files
        </button>
        <input
          type="search"
          aria-label="Search scripts"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <ImportStatus />
      <ul aria-label="Scripts" data-empty={shown.length > 0 ? undefined : empty}>
        {shown.map((script) => (
          <ScriptRow key={scriptPath(script)} script={script} />
        ))}
      </ul>
    </div>
  );
}
