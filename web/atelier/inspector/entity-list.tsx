import { Plus } from 'lucide';
import type { VNode } from 'preact';
import { addEntity } from '../actions/adding.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { ART_KINDS, type Entity, type Kind } from '../world/world.ts';
import type { Binding } from './binding.ts';
import { FaultNote, Section } from './frames.tsx';

const ELSEWHERE: Partial<Record<Kind, string>> = {
  object: 'They are in the outliner.',
  ...Object.fromEntries(ART_KINDS.map((kind) => [kind, 'They are in the Art panel.'])),
  prefab: 'They are listed under Places. To make one, select objects and choose Edit, Make a prefab.',
  script: 'They are in the Scripts panel.',
};

/** Places, templates and items each open in the inspector by themselves. */
export function EntityList({ of }: { of: Binding }): VNode {
  const editor = useEditor();
  const kind = of.schema.items?.name as Kind;
  const entities = (of.values[0] ?? []) as Entity[];
  const place = kind === 'template' ? editor.place.get() : undefined;
  const listed = kind === 'place' || kind === 'template' || kind === 'item';
  const link = ({ id }: Entity): VNode => (
    <button key={id} class="row" type="button" onClick={() => editor.select([{ kind, id, place }])}>
      <span class="name">{id}</span>
    </button>
  );
  return (
    <Section
      of={of}
      summary={entities.length > 0 ? entities.length.toLocaleString('en') : 'none'}
      folded={!listed}
      tools={
        listed && (
          <IconButton icon={Plus} label={`Add to ${of.title.toLowerCase()}`} onClick={() => addEntity(editor, kind)} />
        )
      }
      body={() => (
        <>
          <FaultNote of={of} />
          {listed ? entities.map(link) : <p class="muted">{ELSEWHERE[kind]}</p>}
        </>
      )}
    />
  );
}
