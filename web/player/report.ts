import type { Soundscape } from '../audio/soundscape.ts';
import type { Look, Readings, Status } from '../bridge/messages.ts';
import { saveFile } from '../common/save-file.ts';
import type { FrameReport } from '../render/report.ts';
import type { Camera } from './input/camera.ts';
import type { Session } from './session.ts';

const BANDWIDTH_WINDOW_MS = 1000;

export interface Bandwidth {
  downBytesPerSecond: number;
  upBytesPerSecond: number;
}

/** What the inspector shows and exports. Players send it to others, so it never holds a token. */
export interface Report {
  format: 1;
  createdAt: string;
  userAgent: string;
  room: string;
  /** Null until the engine, or the view, has first reported. */
  status: (Status & Readings) | null;
  frame: FrameReport | null;
  sound: Soundscape | null;
  look: Look;
  bandwidth: Bandwidth;
}

function meterBandwidth(session: Session): () => Bandwidth {
  let rates: Bandwidth = { downBytesPerSecond: 0, upBytesPerSecond: 0 };
  let last = { timeMs: performance.now(), bytesDown: 0, bytesUp: 0 };
  setInterval(() => {
    const { bytesDown, bytesUp } = session.readings.get() ?? last;
    const timeMs = performance.now();
    const perSecond = (bytes: number): number => Math.round((Math.max(bytes, 0) * 1000) / (timeMs - last.timeMs));
    rates = {
      downBytesPerSecond: perSecond(bytesDown - last.bytesDown),
      upBytesPerSecond: perSecond(bytesUp - last.bytesUp),
    };
    last = { timeMs, bytesDown, bytesUp };
  }, BANDWIDTH_WINDOW_MS);
  return () => rates;
}

export function makeReporter(session: Session, camera: Camera): () => Report {
  const bandwidth = meterBandwidth(session);
  return () => {
    const [status, readings] = [session.status.get(), session.readings.get()];
    return structuredClone({
      format: 1,
      createdAt: new Date().toISOString(),
      userAgent: navigator.userAgent,
      room: session.room,
      status: status && readings && { ...status, ...readings, voice: { ...status.voice, ticket: '' } },
      frame: session.frame.get(),
      sound: session.sound.get(),
      look: camera.look,
      bandwidth: bandwidth(),
    });
  };
}

export function downloadReport(report: Report): void {
  saveFile(`darkwind-report-${report.createdAt.replaceAll(':', '-')}.json`, JSON.stringify(report, null, 2));
}
