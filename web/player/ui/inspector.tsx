import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Facts } from '../../common/facts.tsx';
import { downloadReport, type Report } from '../report.ts';

/** Slow enough to read. */
const REFRESH_MS = 250;

function factsOf({ status, frame, bandwidth }: Report): Record<string, string | number> {
  if (!status || !frame) return {};
  const { census } = frame;
  const kilobytes = (bytes: number): string => (bytes / 1000).toFixed(1);
  const mebibytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);
  return {
    Actors: census.actors,
    Rigged: census.rigged,
    Walking: census.walking,
    Stalled: census.stalled,
    Avatars: `${census.avatars} loaded, ${census.figures} plain figures`,
    'Retained samples': census.samples,
    Palette: `${census.paletteMatrices} matrices`,
    Draws: frame.draws,
    Triangles: frame.triangles,
    'Frame time': `${frame.frameMs.toFixed(1)} ms (script ${frame.scriptMs.toFixed(1)})`,
    'Round trip': `${Math.round(status.roundTripMs)} ms`,
    Delay: `${Math.round(census.delayMs)} ms`,
    Corrections: status.corrections,
    Bandwidth: `↓ ${kilobytes(bandwidth.downBytesPerSecond)} ↑ ${kilobytes(bandwidth.upBytesPerSecond)} kB/s`,
    'Engine memory': `${mebibytes(status.heapBytes)} MiB (peak ${mebibytes(status.memoryBytes)})`,
    'Back end': frame.backend,
    Placement: frame.placement,
    Quality: frame.quality,
    Revision: `${status.revision} (${status.documentHash.slice(0, 8)})`,
    Position: status.position.map((metres) => metres.toFixed(1)).join(', '),
  };
}

export function Inspector({ report }: { report: () => Report }): VNode {
  const [shown, setShown] = useState(report);
  useEffect(() => {
    const timer = setInterval(() => setShown(report()), REFRESH_MS);
    return () => clearInterval(timer);
  }, [report]);
  return (
    <aside class="inspector" aria-label="Inspector">
      <Facts facts={factsOf(shown)} />
      <button class="button" type="button" onClick={() => downloadReport(report())}>
        Export report
      </button>
    </aside>
  );
}
