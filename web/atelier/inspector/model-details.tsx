import type { VNode } from 'preact';
import { Facts } from '../../common/facts.tsx';
import { addCarriedModel, addModel, collisionOf, setCollision } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import type { ModelFacts } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { Thumbnail } from '../panels/models.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { countOf, listOf, sizeOf } from '../ui/words.ts';
import { usersOf } from '../world/models.ts';
import type { Collision, Model, World } from '../world/world.ts';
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

function usesOf(world: World, model: string): Record<string, string | number> {
  const { objects, templates, attachments } = usersOf(world, model);
  const others = [
    ...(world.traveler?.model === model ? ['the traveler'] : []),
    ...attachments.map((id) => `the attachment “${id}”`),
    ...(templates.length > 0 ? [countOf(templates.length, 'template')] : []),
  ];
  if (others.length === 0) return { Placements: objects.length };
  return { 'Used by': listOf([...(objects.length > 0 ? [countOf(objects.length, 'placement')] : []), ...others]) };
}

/** Stands for a model's `file` and `sha256`, which only an import sets. */
export function ModelDetails({ model }: { model: Model }): VNode {
  const editor = useEditor();
  const { value: facts, problem } = useLoaded(() => editor.shelf.facts(model.sha256), [model.sha256]);
  return (
    <div class="model-details">
      <div class="property">
        <span class="label" title="Of all its placements, and of those to come">
          Collision
        </span>
        <span class="control">
          <Select
            path={['collision']}
            label="Collision"
            value={collisionOf(editor, model.id) ?? MIXED}
            options={COLLISIONS}
            onPick={(value) => setCollision(editor, model.id, value as Collision)}
          />
        </span>
      </div>
      <Thumbnail model={model} />
      {problem && <p class="fault">{problem}</p>}
      <Facts facts={{ ...(facts && costOf(facts)), ...usesOf(editor.world, model.id) }} />
      <div class="actions">
        <button class="button" type="button" data-once onClick={() => attempt(() => addModel(editor, model.id))}>
          Place
        </button>
        <button class="button" type="button" data-once onClick={() => attempt(() => addCarriedModel(editor, model))}>
          Place as a thing to carry
        </button>
        <button
          class="button"
          type="button"
          title="Keeps its placements and their settings"
          onClick={() => importFiles(editor, pickFiles('files'), model.id)}
        >
          Re-import…
        </button>
      </div>
    </div>
  );
}
