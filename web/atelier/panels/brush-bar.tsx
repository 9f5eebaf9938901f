import { ArrowDownToLine, ArrowUpFromLine, Eraser, type IconNode, Minus, Paintbrush, Waves } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Store, useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import type { Brush } from '../viewport/viewport.ts';
import { layersOf } from '../world/sculpting.ts';
import { findById } from '../world/world.ts';

const TOOLS: Record<Brush['tool'], [label: string, icon: IconNode, hint: string]> = {
  raise: ['Raise', ArrowUpFromLine, 'Raise the ground'],
  lower: ['Lower', ArrowDownToLine, 'Lower the ground'],
  smooth: ['Smooth', Waves, 'Smooth the ground'],
  flatten: ['Flatten', Minus, 'Level the ground to where the stroke begins'],
  paint: ['Paint', Paintbrush, 'Paint a layer'],
  erase: ['Erase paint', Eraser, 'Take paint away, so that heights and slopes choose the layer again'],
};

/** They stay from one terrain to the next. */
const knobs = new Store({ radius: 5, metres: 1, share: 1, layer: '' });

interface SliderProps {
  label: string;
  knob: 'radius' | 'metres' | 'share';
  range: [min: number, max: number, step: number];
  unit: string;
}

function Slider({ label, knob, range: [min, max, step], unit }: SliderProps): VNode {
  const value = useStore(knobs)[knob];
  const set = (to: number): void => knobs.set({ ...knobs.get(), [knob]: to });
  return (
    <label>
      {label}
      <input type="range" {...{ min, max, step, value }} onInput={(event) => set(event.currentTarget.valueAsNumber)} />
      <output aria-hidden="true">{value + unit}</output>
    </label>
  );
}

function Bar({ terrain, layers }: { terrain: string; layers: string[] }): VNode {
  const { stage } = useEditor();
  const { radius, metres, share, layer: chosen } = useStore(knobs);
  const tool = useStore(stage.settings).brush?.tool;
  const layer = layers.includes(chosen) ? chosen : (layers.at(-1) ?? '');
  const moves = (each: string): boolean => each === 'raise' || each === 'lower';
  const take = (next: Brush['tool'] | undefined): void =>
    stage.configure({
      brush: next ? { terrain, tool: next, radius, strength: moves(next) ? metres : share, layer } : null,
    });
  useLayoutEffect(() => take(stage.settings.get().brush?.tool), [terrain, radius, metres, share, layer]);
  useLayoutEffect(() => () => stage.configure({ brush: null }), []);
  return (
    <div class="view-bar" role="toolbar" aria-label="Terrain brush">
      <span>
        {(Object.keys(TOOLS) as Brush['tool'][]).map((each) => {
          const [label, icon, hint] = TOOLS[each];
          const lacksLayers = (each === 'paint' || each === 'erase') && layers.length < 2;
          return (
            <IconButton
              key={each}
              {...{ label, icon }}
              hint={lacksLayers ? 'Give the terrain two layers first, in the inspector' : hint}
              disabled={lacksLayers}
              pressed={each === tool}
              onClick={() => take(each === tool ? undefined : each)}
            />
          );
        })}
      </span>
      {tool && <Slider label="Radius" knob="radius" range={[0.5, 40, 0.5]} unit=" m" />}
      {tool && moves(tool) && <Slider label="By" knob="metres" range={[0.1, 10, 0.1]} unit=" m" />}
      {tool && !moves(tool) && <Slider label="Strength" knob="share" range={[0.1, 1, 0.1]} unit="" />}
      {tool === 'paint' && (
        <select
          aria-label="Layer to paint"
          value={layer}
          onChange={(event) => knobs.set({ ...knobs.get(), layer: event.currentTarget.value })}
        >
          {layers.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      )}
    </div>
  );
}

/** Over the view, while one terrain is selected. */
export function BrushBar(): VNode | null {
  const editor = useEditor();
  for (const store of [editor.draft.state, editor.selection]) useStore<unknown>(store);
  const [id, other] = editor.selectedIds;
  const terrain = other === undefined ? findById(editor.objects, id)?.terrain : undefined;
  return id !== undefined && terrain ? <Bar terrain={id} layers={layersOf(terrain)} /> : null;
}
