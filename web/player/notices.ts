import type { Status } from '../bridge/messages.ts';
import { forgetful } from '../common/memory.ts';
import { Store } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import type { Session } from './session.ts';

const MIN_LIFETIME_MS = 6000;
/** Long enough for a slow reader. */
const READING_MS_PER_CHARACTER = 75;
const MAX_NOTICES = 3;

export interface Notice {
  text: string;
  /** "story" is the world's own voice. */
  tone: 'plain' | 'story' | 'warning';
  /** The id of an item that the player is pointed to, while it could be carried and is not. */
  toCarry?: string;
  /** It goes at a portal, or when the world says more. */
  isHint?: boolean;
}

function noticesBetween(before: Status, after: Status): Notice[] {
  const notices: Notice[] = [];
  if (after.notice.count > before.notice.count) notices.push({ text: asSentence(after.notice.text), tone: 'warning' });
  if (after.documentHash !== before.documentHash) notices.push({ text: 'The world was updated.', tone: 'plain' });
  for (const item of after.satchel) {
    if (before.satchel.some(({ id }) => id === item.id)) continue;
    notices.push({
      text: `Added to your satchel: ${item.name}.`,
      tone: 'plain',
      toCarry: item.equipmentName ? item.id : undefined,
    });
  }
  return notices;
}

/** Short messages about what has changed, each of which goes by itself. */
export function watchNotices(session: Session): Store<Notice[]> {
  const shown = new Store<Notice[]>([]);
  const expireLater = (notice: Notice): void => {
    const lifetimeMs = Math.max(notice.text.length * READING_MS_PER_CHARACTER, MIN_LIFETIME_MS);
    setTimeout(() => shown.set(shown.get().filter((other) => other !== notice)), lifetimeMs);
  };
  const post = (notice: Notice): void => {
    shown.set([...shown.get().filter(({ text }) => text !== notice.text), notice].slice(-MAX_NOTICES));
    if (session.entered.get()) expireLater(notice);
  };
  // A world may greet a traveler who is still behind the loading screen.
  session.entered.subscribe(() => shown.get().forEach(expireLater));
  const keepOnly = (wanted: (notice: Notice) => boolean): void => {
    if (!shown.get().every(wanted)) shown.set(shown.get().filter(wanted));
  };
  session.onNews((news) => {
    if (news.kind !== 'told' && news.kind !== 'hint') return;
    keepOnly(({ isHint }) => !isHint);
    post({ text: news.text, tone: 'story', isHint: news.kind === 'hint' });
  });
  session.warning.subscribe(() => post({ text: asSentence(session.warning.get()?.reason ?? ''), tone: 'warning' }));
  const passOnWord = (): void => {
    if (session.word.get() && session.entered.get()) post({ text: session.word.get(), tone: 'plain' });
  };
  for (const store of [session.word, session.entered]) store.subscribe(passOnWord);

  let previous: Status | null = null;
  session.status.subscribe(() => {
    const status = session.status.get();
    if (status?.phase !== 'playing') return;
    if (status.crossing) keepOnly(({ isHint }) => !isHint);
    if (previous && session.entered.get()) noticesBetween(previous, status).forEach(post);
    previous = status;
  });

  const warnIfForgetful = (): void => {
    // A solo journey needs no token, and its own storage speaks for itself.
    if (!forgetful.get() || !session.entered.get() || session.options.solo) return;
    const loss = session.visitor.get()?.me.get().account
      ? 'you will have to sign in again once you leave this page'
      : 'your traveler may be lost once you leave this page, unless you keep your progress from the menu';
    post({ text: `This browser is not saving anything: ${loss}.`, tone: 'warning' });
  };
  forgetful.subscribe(warnIfForgetful);
  session.entered.subscribe(warnIfForgetful);
  return shown;
}
