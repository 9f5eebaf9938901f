import type { Store } from '../common/store.ts';
import { listenToGamepads } from './input/gamepad.ts';
import { Input } from './input/input.ts';
import { listenToKeyboard } from './input/keyboard.ts';
import { listenToPointers } from './input/pointer.ts';
import { type Notice, watchNotices } from './notices.ts';
import { makeReporter, type Report } from './report.ts';
import { Session } from './session.ts';

/** Everything that the interface reads from and acts on. */
export interface Game {
  session: Session;
  input: Input;
  notices: Store<Notice[]>;
  report: () => Report;
}

export function createGame(room: string, stage: HTMLElement): Game {
  const session = new Session(room, stage);
  const input = new Input(session);
  listenToKeyboard(input);
  listenToPointers(input, stage);
  listenToGamepads(input);
  return { session, input, notices: watchNotices(session), report: makeReporter(session, input.camera) };
}
