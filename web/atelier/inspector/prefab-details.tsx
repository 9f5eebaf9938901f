import type { VNode } from 'preact';
import { useEditor } from '../editor.ts';
import { countOf } from '../ui/words.ts';
import { copiesOfPrefab } from '../world/prefabs.ts';
import { holderOf } from '../world/world.ts';

/** More are counted. */
const MAX_LISTED = 20;

export function PrefabDetails({ prefab }: { prefab: string }): VNode {
  const editor = useEditor();
  const copies = copiesOfPrefab(editor.world, prefab);
  return (
    <div class="details">
      <p class="muted">It is placed {countOf(copies.length, 'time')}. What you change here changes in each.</p>
      {copies.slice(0, MAX_LISTED).map(({ id, place }) => (
        <button key={place + id} class="row" type="button" onClick={() => editor.selectObjects([id], place)}>
          <span class="name">{id}</span> <small>{holderOf(place).id}</small>
        </button>
      ))}
    </div>
  );
}
