import { Component, Flag, Globe, type IconNode, MapPin, PersonStanding, Plus } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { addEntity } from '../actions/adding.ts';
import { useEditor, type WorldPage } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { asPlace, WORLD } from '../world/world.ts';
import { draggedAs } from './dragging.ts';

export const WORLD_PAGES: Record<WorldPage, { label: string; icon: IconNode }> = {
  settings: { label: 'World', icon: Globe },
  traveler: { label: 'Traveler', icon: PersonStanding },
  story: { label: 'Story', icon: Flag },
};

/** The ways to all that is not an object. */
export function Places(): VNode {
  const editor = useEditor();
  const { world } = useStore(editor.draft.state);
  const [inView, page, [selected]] = [useStore(editor.place), useStore(editor.worldPage), useStore(editor.selection)];
  const open = (name: WorldPage): void => {
    editor.worldPage.set(name);
    editor.select([WORLD]);
  };
  return (
    <nav class="places" aria-label="World and places">
      <div class="world-pages">
        {(Object.keys(WORLD_PAGES) as WorldPage[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={selected?.kind === 'world' && page === name}
            onClick={() => open(name)}
          >
            <Icon of={WORLD_PAGES[name].icon} /> {WORLD_PAGES[name].label}
          </button>
        ))}
      </div>
      <header class="panel-head">
        <h2>Places</h2>
        <IconButton icon={Plus} label="Add a place" onClick={() => addEntity(editor, 'place')} />
      </header>
      <div class="place-list">
        {world.places.map(({ id }, index) => (
          <button
            key={index}
            class="row"
            type="button"
            aria-current={id === inView}
            onClick={() => editor.select([{ kind: 'place', id }])}
          >
            <Icon of={MapPin} />
            <span class="name">{id}</span>
            {id === world.entry && <small>entry</small>}
          </button>
        ))}
        {world.prefabs?.map(({ id }, index) => (
          <button
            key={`prefab ${index}`}
            class="row"
            type="button"
            title="Opens it, to change every copy. Drag it into the view for another."
            aria-current={asPlace(id) === inView}
            {...draggedAs('prefab', id)}
            onClick={() => editor.select([{ kind: 'prefab', id }])}
          >
            <Icon of={Component} />
            <span class="name">{id}</span>
            <small>prefab</small>
          </button>
        ))}
      </div>
    </nav>
  );
}
