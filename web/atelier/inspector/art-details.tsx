import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Facts } from '../../common/facts.tsx';
import { asSentence } from '../../common/text.ts';
import { addCarriedModel, addCharacter, addShowing, collisionOf, setCollision } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import type { FactsByKind, ModelFacts } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { type ArtProps, Thumbnail } from '../panels/art.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { useObjectUrl } from '../ui/use-object-url.ts';
import { countOf, countsOf, durationOf, listOf, sizeOf } from '../ui/words.ts';
import { namersOf, usersOf } from '../world/assets.ts';
import { type Path, withValue } from '../world/json.ts';
import { type ArtKind, type Collision, holderOf, pathOf, type World } from '../world/world.ts';
import { MIXED } from './binding.ts';
import { Select } from './inputs.tsx';

type Rows = Record<string, string | number>;

const COLLISIONS = ['mesh', 'box', 'none'].map((value) => ({ value, label: value }));

function rowsOfModel(facts: ModelFacts): Rows {
  const { triangles, draws, jointCount, textureBytes, bytes, bounds, clips, lights } = facts;
  const size = bounds?.max.map((max, axis) => Number((max - (bounds.min[axis] ?? 0)).toPrecision(3)));
  return {
    Triangles: triangles.toLocaleString('en'),
    Draws: draws,
    Joints: jointCount,
    'Texture memory': sizeOf(textureBytes),
    Download: sizeOf(bytes),
    Size: size ? `${size.join(' × ')} m` : 'empty',
    Clips: clips.length,
    ...(jointCount > 0 && { Humanoid: facts.humanoid ? 'yes' : 'no' }),
    ...(lights > 0 && { Lights: lights }),
  };
}

function rowsOf(facts: FactsByKind[ArtKind]): Rows {
  if ('triangles' in facts) return rowsOfModel(facts);
  const file = { File: sizeOf(facts.bytes) };
  if ('seconds' in facts)
    return { Length: durationOf(facts.seconds), Channels: facts.channels, Takes: facts.takes, ...file };
  const memory = 'textureBytes' in facts && { 'Texture memory': sizeOf(facts.textureBytes) };
  return { Size: `${facts.width} × ${facts.height} px`, ...memory, ...file };
}

function usesOfModel(world: World, model: string): Rows {
  const { objects, templates, attachments } = usersOf(world, model);
  const others = [
    ...(world.traveler?.model === model ? ['the traveler'] : []),
    ...(world.avatars ?? []).filter((each) => each.model === model).map(({ id }) => `the avatar “${id}”`),
    ...attachments.map((id) => `the attachment “${id}”`),
    ...(templates.length > 0 ? [countOf(templates.length, 'template')] : []),
  ];
  if (others.length === 0) return { Placements: objects.length };
  return { 'Used by': listOf([...(objects.length > 0 ? [countOf(objects.length, 'placement')] : []), ...others]) };
}

function usesOf(world: World, kind: ArtKind, id: string): Rows {
  if (kind === 'model') return usesOfModel(world, id);
  return { 'Used by': countsOf(namersOf(world, kind, id)) || 'nothing, unless a script' };
}

function CollisionRow({ model }: { model: string }): VNode {
  const editor = useEditor();
  return (
    <div class="property">
      <span class="label" title="Of all its placements, and of those to come">
        Collision
      </span>
      <span class="control">
        <Select
          path={['collision']}
          label="Collision"
          value={collisionOf(editor, model) ?? MIXED}
          options={COLLISIONS}
          onPick={(value) => setCollision(editor, model, value as Collision)}
        />
      </span>
    </div>
  );
}

function Player({ sha256 }: { sha256: string }): VNode {
  const { authoring } = useEditor();
  const { value: file, problem } = useLoaded(() => authoring.file(sha256), [sha256]);
  const url = useObjectUrl(file);
  // biome-ignore lint/a11y/useMediaCaption: it is the creator's own file, of which we know no words.
  return problem ? <p class="fault">{problem}</p> : <audio controls aria-label="Preview" src={url || undefined} />;
}

/** Stands for an asset's `file` and `sha256`, which only an import sets. */
export function ArtDetails({ kind, asset }: ArtProps): VNode {
  const editor = useEditor();
  const { id, sha256 } = asset;
  const { value: facts, problem } = useLoaded(() => editor.shelf.facts(kind, sha256), [sha256]);
  const uses = useMemo(() => usesOf(editor.world, kind, id), [editor.world]);
  const place = holderOf(editor.place.get());
  const button = (label: string, run: () => unknown, hint?: string): VNode => (
    <button class="button" type="button" title={hint} data-once onClick={() => attempt(run)}>
      {label}
    </button>
  );
  const useInPlace = (what: string, field: Path): VNode | false =>
    place.kind === 'place' &&
    button(`Use as this place's ${what}`, () => {
      editor.draft.edit(
        `Change the ${what} of ${place.id}`,
        (world) => withValue(world, [...(pathOf(world, place) ?? []), ...field], id) as World,
      );
      editor.reveal(place, field);
    });
  return (
    <div class="details">
      {kind === 'model' && <CollisionRow model={id} />}
      {kind === 'sound' ? <Player sha256={sha256} /> : <Thumbnail kind={kind} asset={asset} />}
      {problem && <p class="fault">{problem}</p>}
      <Facts facts={{ ...(facts && rowsOf(facts)), ...uses }} />
      {facts?.warnings.map((warning) => (
        <p key={warning} class="busy">
          {asSentence(warning)}
        </p>
      ))}
      <div class="actions">
        {button('Place', () => addShowing(editor, kind, id))}
        {kind === 'model' && button('Place as a thing to carry', () => addCarriedModel(editor, asset))}
        {facts &&
          'humanoid' in facts &&
          facts.humanoid &&
          facts.triangles > 0 &&
          button(editor.world.traveler ? 'Offer as an avatar' : 'Use as the traveler', () => addCharacter(editor, id))}
        {kind === 'sound' && useInPlace('music', ['music', 'sound'])}
        {facts && 'panorama' in facts && facts.panorama && useInPlace('sky', ['environment', 'panorama', 'image'])}
        {button(
          'Re-import…',
          () => importFiles(editor, pickFiles('files'), { kind, replacing: id }),
          'Keeps its uses and their settings',
        )}
      </div>
    </div>
  );
}
