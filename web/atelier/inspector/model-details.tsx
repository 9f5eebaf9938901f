import type { VNode } from 'preact';
import { Facts } from '../../common/facts.tsx';
import { useStore } from '../../common/store.ts';
import { addCarriedModel, addModel, collisionOf, setCollision } from '../actions/adding.ts';
import { importModels, pickFiles } from '../actions/importing.tsx';
import type { ModelFacts } from '../answers.ts';
import { useEditor } from '../editor.ts';
import type { Collision } from '../model-shelf.ts';
import { Thumbnail } from '../panels/models.tsx';
import { attempt } from '../ui/toasts.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { sizeOf } from '../ui/words.ts';
import { placementsOf } from '../world/edits.ts';
import type { Model } from '../world/world.ts';
import { MIXED } from './binding.ts';
import { Select } from './inputs.tsx';

const COLLISIONS = ['mesh', 'box', 'none'].map((value) => ({ value, label: value }));

function costOf({
  triangles,
  draws,
  jointCount,
  textureBytes,
  bytes,
  bounds,
  clips,
}: ModelFacts): Record<string, string | number> {
  const size = bounds?.max.map((max, axis) => Number((max - (bounds.min[axis] ?? 0)).toPrecision(3)));
  return {
    Triangles: triangles.toLocaleString('en'),
    Draws: draws,
    Joints: jointCount,
    'Texture memory': sizeOf(textureBytes),
    Download: sizeOf(bytes),
    Size: size ? `${size.join(' × ')} m` : 'empty',
    Clips: clips.length,
  };
}

/** Stands for a model's `file` and `sha256`, which only an import sets. */
export function ModelDetails({ model }: { model: Model }): VNode {
  const editor = useEditor();
  const { value: facts, problem } = useLoaded(() => editor.shelf.facts(model.sha256), [model.sha256]);
  useStore(editor.shelf.collisions);
  const placements = [...placementsOf(editor.world, model.id).values()].flat().length;
  return (
    <div class="model-details">
      <div class="property">
        <span class="label" title="Of all its placements, and of those to come">
          Collision
        </span>
        <span class="control">
          <Select
            label="Collision"
            value={collisionOf(editor, model.id) ?? MIXED}
            options={COLLISIONS}
            onPick={(value) => setCollision(editor, model.id, value as Collision)}
          />
        </span>
      </div>
      <Thumbnail model={model} />
      {problem && <p class="fault">{problem}</p>}
      <Facts facts={{ ...(facts && costOf(facts)), Placements: placements }} />
      <div class="actions">
        <button class="button" type="button" onClick={() => attempt(() => addModel(editor, model.id))}>
          Place
        </button>
        <button class="button" type="button" onClick={() => attempt(() => addCarriedModel(editor, model))}>
          Place as a thing to carry
        </button>
        <button
          class="button"
          type="button"
          title="Keeps its placements and their settings"
          onClick={() => importModels(editor, pickFiles('files'), model.id)}
        >
          Re-import…
        </button>
      </div>
    </div>
  );
}
