import type { VNode } from 'preact';
import { Facts } from '../common/facts.tsx';
import { useStore } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import type { FrameReport } from '../render/report.ts';
import { POSES, type Showcase } from './showcase.ts';

function Section({ title, facts }: { title: string; facts: Record<string, string | number> }): VNode {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <Facts facts={facts} />
    </section>
  );
}

function Census({ frame }: { frame: FrameReport }): VNode {
  const { census } = frame;
  const traveler = {
    Draws: census.rigDraws,
    Triangles: census.rigTriangles,
    Joints: census.rigJoints,
    Matrices: census.rigMatrices,
  };
  const wholeFrame = {
    'Draws, all passes': frame.draws,
    'Triangles, all passes': frame.triangles,
    'Palette matrices': census.paletteMatrices,
    Frames: frame.frames,
    'Frame time': `${frame.frameMs.toFixed(1)} ms`,
    'Script time': `${frame.scriptMs.toFixed(1)} ms`,
    Renderer: `${frame.backend}, ${frame.placement}`,
    Quality: frame.quality,
  };
  return (
    <>
      <Section title="Traveler" facts={traveler} />
      <Section title="Frame" facts={wholeFrame} />
    </>
  );
}

function Poses({ showcase }: { showcase: Showcase }): VNode {
  const current = useStore(showcase.pose);
  return (
    <div class="poses">
      {POSES.map((pose) => (
        <button
          key={pose}
          class="button"
          type="button"
          aria-pressed={pose === current}
          onClick={() => showcase.strike(pose)}
        >
          {pose}
        </button>
      ))}
    </div>
  );
}

function Body({ showcase }: { showcase: Showcase }): VNode {
  const failure = useStore(showcase.failure);
  const frame = useStore(showcase.frame);
  const progress = useStore(showcase.progress);
  const warning = useStore(showcase.warning);
  if (failure !== null) return <p role="alert">{asSentence(failure)}</p>;
  if (!frame) return <progress aria-label="Loading" value={progress} />;
  return (
    <>
      <p class="muted">Drag to orbit, scroll to zoom.</p>
      {warning && <p role="alert">{asSentence(warning)}</p>}
      <Poses showcase={showcase} />
      <Census frame={frame} />
    </>
  );
}

export function Panel({ showcase }: { showcase: Showcase }): VNode {
  return (
    <main class="stack">
      <h1>{useStore(showcase.title) || 'Diagnostics'}</h1>
      <Body showcase={showcase} />
    </main>
  );
}
