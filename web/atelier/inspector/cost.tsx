import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DeviceCost } from '../../bridge/editor/messages.ts';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { countOf, sizeOf } from '../ui/words.ts';
import type { Cost as Figures } from '../viewport/viewport.ts';

const ROWS: [label: string, hint: string, bytes: (cost: DeviceCost) => number][] = [
  [
    'Download',
    'Before it is drawn, without compression or the engine',
    (cost) => cost.modelDownload + cost.textureDownload,
  ],
  ['Of that, images', 'Those of models too', (cost) => cost.textureDownload],
  ['Sounds', 'Downloaded as they are played', (cost) => cost.soundDownload],
  ['Texture memory', 'On the graphics card', (cost) => cost.textureMemory],
  ['Its budget', 'Textures are made smaller until they fit this', (cost) => cost.textureBudget],
  ['Geometry memory', 'On the graphics card', (cost) => cost.geometryMemory],
];

/** Measuring a large place would hold up the picture of the edit that led to it. */
const MEASURING_DELAY_MS = 300;

/** What the place in view takes to download and to hold. */
export function Cost(): VNode | null {
  const { stage } = useEditor();
  const judging = useStore(stage.judging);
  const [cost, setCost] = useState<Figures | null>(null);
  useEffect(() => {
    if (judging) return;
    const timer = setTimeout(() => stage.viewport.cost().then(setCost), MEASURING_DELAY_MS);
    return () => clearTimeout(timer);
  }, [judging]);
  if (!cost) return null;
  const reduced = cost.phone.reducedTextures;
  return (
    <section class="details" aria-label="Cost">
      <table class="cost">
        <thead>
          <tr>
            <td>Cost</td>
            <th>Phone</th>
            <th>Desktop</th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([label, hint, bytes]) => (
            <tr key={label} title={hint}>
              <th>{label}</th>
              <td>{sizeOf(bytes(cost.phone))}</td>
              <td>{sizeOf(bytes(cost.desktop))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">
        {countOf(cost.triangles, 'triangle')} of models, and {countOf(cost.textures, 'texture')}
        {reduced > 0 && `, of which a phone gets ${reduced} smaller`}.
      </p>
    </section>
  );
}
