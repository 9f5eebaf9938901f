import { Play } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { type Editor, useEditor } from '../editor.ts';
import type { Rehearsal } from '../viewport/viewport.ts';
import { valueAt } from '../world/json.ts';
import { candidates } from '../world/references.ts';
import { entityAt } from '../world/world.ts';

type Character = Pick<Rehearsal, 'kind' | 'id'> & { label: string };
type Choice = [value: string, label: string];

const AT_REST = { speed: 0, direction: 0, doing: '', stance: '', attachments: [], cue: '', cues: 0, jumps: 0 };
const DOINGS: Choice[] = [
  ['', 'On foot'],
  ['climbing', 'Climbing'],
  ['carrying', 'Carrying'],
  ['sitting', 'Sitting'],
  ['talking', 'Talking'],
];

/** Those whose keys the inspector shows. */
function charactersIn({ world, selection, worldPage }: Editor): Character[] {
  const [address, other] = selection.get();
  if (!address || other) return [];
  if (address.kind !== 'world') {
    const entity = entityAt(world, address);
    const isNpc = valueAt(entity, ['npc']) && valueAt(entity, ['model']);
    return isNpc ? [{ kind: 'npc', id: address.id, label: address.id }] : [];
  }
  if (worldPage.get() !== 'traveler' || !world.traveler) return [];
  const avatars = (world.avatars ?? []).map(({ id }): Character => ({ kind: 'avatar', id, label: id }));
  return [{ kind: 'traveler', id: '', label: 'Traveler' }, ...avatars];
}

interface PickerProps {
  label: string;
  value: string;
  choices: Choice[];
  onPick: (value: string) => void;
}

/** Left out while there is nothing to choose between. */
function Picker({ label, value, choices, onPick }: PickerProps): VNode | null {
  if (choices.length < 2) return null;
  return (
    <select aria-label={label} title={label} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
      {choices.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

const orNone = (none: string, ids: readonly string[] = []): Choice[] => [
  ['', none],
  ...ids.map((id): Choice => [id, id]),
];

function Controls({ characters, first }: { characters: Character[]; first: Character }): VNode {
  const { stage, world } = useEditor();
  const report = useStore(stage.rehearsed);
  const [asked, setAsked] = useState<Omit<Rehearsal, 'kind'>>({ ...AT_REST, id: first.id });
  const ask = (changed: Partial<Rehearsal>): void => setAsked((old) => ({ ...old, ...changed }));
  const { kind, id } = characters.find((each) => each.id === asked.id) ?? first;
  useLayoutEffect(() => stage.viewport.rehearse({ ...asked, kind, id }), [asked, kind, id]);
  useLayoutEffect(() => () => stage.viewport.rehearse(null), []);
  const slider = (label: string, knob: 'speed' | 'direction', [min, max, step]: number[], unit: string): VNode => (
    <label>
      {label}
      <input
        type="range"
        {...{ min, max, step, value: asked[knob] }}
        onInput={(event) => ask({ [knob]: event.currentTarget.valueAsNumber })}
      />
      <output aria-hidden="true">{asked[knob] + unit}</output>
    </label>
  );
  const held = kind === 'npc' ? [] : candidates(world, 'attachment', '');
  return (
    <>
      <Picker
        label="Character"
        value={id}
        choices={characters.map((each) => [each.id, each.label])}
        onPick={(picked) => ask({ id: picked })}
      />
      {slider('Speed', 'speed', [0, 8, 0.1], ' m/s')}
      {slider('Direction', 'direction', [-180, 180, 15], '°')}
      <Picker label="Doing" value={asked.doing} choices={DOINGS} onPick={(doing) => ask({ doing })} />
      <Picker
        label="Stance"
        value={asked.stance}
        choices={orNone('No stance', report?.stances)}
        onPick={(stance) => ask({ stance })}
      />
      <Picker
        label="Holding"
        value={asked.attachments[0] ?? ''}
        choices={orNone('Empty hands', held)}
        onPick={(picked) => ask({ attachments: picked ? [picked] : [] })}
      />
      <Picker
        label="Cue"
        value={asked.cue}
        choices={orNone('No cue', report?.cues)}
        onPick={(cue) => ask({ cue, cues: asked.cues + 1 })}
      />
      {asked.cue && (
        <button class="button" type="button" onClick={() => ask({ cues: asked.cues + 1 })}>
          Again
        </button>
      )}
      <button class="button" type="button" onClick={() => ask({ jumps: asked.jumps + 1 })}>
        Jump
      </button>
      <span role="status" aria-label="States" class="muted">
        {report ? report.states.join(' + ') : 'Nothing moves it'}
      </span>
    </>
  );
}

/** Over the view, while the inspector shows a character. It walks on the spot at the place's spawn. */
export function RehearsalBar(): VNode | null {
  const editor = useEditor();
  for (const store of [editor.draft.state, editor.selection, editor.worldPage]) useStore<unknown>(store);
  const [isOn, setOn] = useState(false);
  const characters = charactersIn(editor);
  const [first] = characters;
  if (!first) return null;
  return (
    <div class="view-bar" role="toolbar" aria-label="Animation preview">
      <button class="button" type="button" aria-pressed={isOn} onClick={() => setOn(!isOn)}>
        <Icon of={Play} /> Preview
      </button>
      {isOn && <Controls characters={characters} first={first} />}
    </div>
  );
}
