// How conditions and effects read. A `{key}` is that key's widget; keys that a sentence leaves out go beneath it.

import { type Schema, tagOf } from '../world/schema.ts';

export interface Sentence {
  text: string;
  /** For `to` or `is`: what true, false and "toggle" are called. */
  words?: string[];
}

const SENTENCES: Record<string, Record<string, Sentence>> = {
  condition: {
    flag: { text: 'The flag {flag} {is}', words: ['is set', 'is not set'] },
    item: { text: 'The traveler {is} {item}', words: ['has', 'lacks'] },
    carried: { text: 'The traveler {is} {carried}', words: ['carries', 'does not carry'] },
    door: { text: 'The door {door} {is}', words: ['is open', 'is closed'] },
    spawned: { text: 'A {spawned} {is}', words: ['is spawned', 'is not spawned'] },
  },
  effect: {
    flag: { text: '{to} the flag {flag}', words: ['Set', 'Clear', 'Toggle'] },
    door: { text: '{to} the door {door}', words: ['Open', 'Close', 'Toggle'] },
    platform: { text: '{to} the platform {platform}', words: ['Start', 'Stop', 'Toggle'] },
    give: { text: 'Give the traveler {give}' },
    consume: { text: 'Use up {consume}' },
    restore: { text: 'Put {restore} back' },
    spawn: { text: 'Spawn a {spawn}' },
    despawn: { text: 'Remove every {despawn}' },
    say: { text: 'Say {say}' },
    sound: { text: 'Play a {sound}' },
  },
};

/** `schema` has the variants. One without a sentence of its own goes by its title. */
export function sentenceOf(schema: Schema, variant: Schema): Sentence {
  return SENTENCES[schema.name ?? '']?.[tagOf(variant)] ?? { text: `${variant.title} {${tagOf(variant)}}` };
}

/** Words and keys by turns, words first. */
export const piecesOf = ({ text }: Sentence): string[] => text.split(/\s*[{}]\s*/);
