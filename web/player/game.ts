import type { Store } from '../common/store.ts';
import { AccountPanel } from './account-panel.ts';
import { Chat } from './chat.ts';
import { listenToGamepads } from './input/gamepad.ts';
import { Input } from './input/input.ts';
import { listenToKeyboard } from './input/keyboard.ts';
import { listenToPointers } from './input/pointer.ts';
import { listenToSecondFingers } from './input/second-finger.ts';
import { type Notice, watchNotices } from './notices.ts';
import type { StartOptions } from './options.ts';
import { makeReporter, type Report } from './report.ts';
import { Session } from './session.ts';
import { playSounds } from './sounds.ts';
import { VoiceChat } from './voice/voice-chat.ts';
import { Windows } from './windows.ts';

/** Everything that the interface reads from and acts on. */
export interface Game {
  session: Session;
  input: Input;
  account: AccountPanel;
  chat: Chat;
  voice: VoiceChat;
  windows: Windows;
  notices: Store<Notice[]>;
  report: () => Report;
}

export function createGame(options: StartOptions, stage: HTMLElement): Game {
  const session = new Session(options, stage);
  const voice = new VoiceChat(session);
  const input = new Input(session, voice);
  listenToKeyboard(input);
  listenToPointers(input, stage);
  listenToSecondFingers();
  listenToGamepads(input);
  playSounds(session);
  return {
    session,
    input,
    account: new AccountPanel(session, input),
    chat: new Chat(session),
    voice,
    windows: new Windows(session, input),
    notices: watchNotices(session),
    report: makeReporter(session, input.camera),
  };
}
