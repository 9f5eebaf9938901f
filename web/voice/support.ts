// Why a browser cannot listen or talk, in words for its player.

import { messageOf } from '../common/api.ts';
import { DECODING, ENCODING } from './codecs.ts';

/** Null if it can. */
export async function whyNotListen(): Promise<string | null> {
  if (!isSecureContext)
    return 'browsers allow voice only at an https:// address, and this page is at a plain http:// one';
  const decodes = 'AudioDecoder' in self && (await AudioDecoder.isConfigSupported(DECODING)).supported;
  return decodes && 'AudioWorkletNode' in self ? null : 'this browser cannot play voices; a newer one may';
}

/** The same, for one that can listen. */
export async function whyNotTalk(): Promise<string | null> {
  const encodes = 'AudioEncoder' in self && (await AudioEncoder.isConfigSupported(ENCODING)).supported;
  return encodes && navigator.mediaDevices ? null : 'this browser cannot encode your voice, but you can listen';
}

const REFUSALS: Record<string, string> = {
  NotAllowedError:
    top === self
      ? 'this site may not use your microphone. Allow that beside the address bar, and try again'
      : 'this page may not use your microphone. Allow that beside the address bar, or open the game in a tab of its own',
  NotFoundError: 'no microphone was found',
  OverconstrainedError: 'the microphone that you chose is not connected. Choose another under Voice, in the menu',
  NotReadableError: 'the microphone does not answer; another program may be using it',
};

export function whyNoMicrophone(error: unknown): string {
  return REFUSALS[Object(error).name] ?? `the microphone could not be started: ${messageOf(error)}`;
}
