import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { convertToWav } from '../../../bench/harness/eavesdrop.ts';
import { SCREENSHOTS, SHARED_ART } from './paths.ts';

export const SPEECH = join(SHARED_ART, 'sound/speech-5703-47212-0000.ogg');
/** What a browser's microphone repeats. Each worker has its own, since one may be writing it as another reads. */
export const SPEECH_WAV = resolve(SCREENSHOTS, `../browser-tests/speech-${process.pid}.wav`);

export function writeSpeech(): void {
  mkdirSync(dirname(SPEECH_WAV), { recursive: true });
  convertToWav(SPEECH, SPEECH_WAV);
}
