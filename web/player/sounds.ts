import { Mixer } from '../audio/mixer.ts';
import { Recordings } from '../audio/recordings.ts';
import { SAMPLE_RATE } from '../audio/waveform.ts';
import type { Session } from './session.ts';

/** A browser lets a page sound only after one of these, and may take that back, as for a phone call. */
export const GESTURES = ['pointerup', 'keydown', 'gamepadconnected'];

function connect(session: Session, context: AudioContext): void {
  const recordings = new Recordings(context, (reason) => session.warning.set({ reason }));
  const mixer = new Mixer(context, recordings);
  const follow = (): void => {
    const settings = session.settings.get();
    const { volume } = settings;
    mixer.setVolumes(settings);
    const wanted = volume > 0 && !document.hidden && !session.failure.get();
    // Without a device to play on, the game is silent and no worse.
    (wanted ? context.resume() : context.suspend()).catch(() => undefined);
  };
  for (const store of [session.settings, session.failure]) store.subscribe(follow);
  for (const type of GESTURES) addEventListener(type, follow, true);
  document.addEventListener('visibilitychange', follow);
  follow();
  session.recordings.subscribe(() => recordings.list(session.recordings.get()));
  recordings.list(session.recordings.get());

  // What a suspended context is given, it would play all at once on waking.
  session.sound.subscribe(() => {
    const sound = session.sound.get();
    if (!sound || context.state !== 'running') return;
    mixer.hear(sound);
    for (const effect of sound.effects) void mixer.play(effect.sound, effect.position);
  });
  session.onNews((news) => {
    if (news.kind === 'sound' && context.state === 'running') void mixer.play(news.sound, news.position);
  });
}

/** Plays a session's sounds from the first gesture on, while its page is in view. */
export function playSounds(session: Session): void {
  if (typeof AudioContext !== 'function') return;
  const waiting = new AbortController();
  const begin = (): void => {
    waiting.abort();
    // At the samples' own rate, the browser resamples once, and well, rather than each voice crudely.
    connect(session, new AudioContext({ sampleRate: SAMPLE_RATE }));
  };
  for (const type of GESTURES) addEventListener(type, begin, { capture: true, signal: waiting.signal });
}
