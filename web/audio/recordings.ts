// The world's sound files. Short ones are decoded and held; long ones are streamed.

import { contentPath } from '../bridge/messages.ts';
import { download } from '../common/download.ts';
import { siteUrl } from '../common/site.ts';
import type { Recording } from './soundscape.ts';

/** Of decoded samples. The one that was played longest ago goes first. */
const MAX_HELD_BYTES = 64 << 20;
/** Of files that are fetched before they are asked for, the smallest first, so that an effect is not late. */
const MAX_PRELOADED_BYTES = 2 << 20;
const MAX_PRELOADED_FILE_BYTES = 128 << 10;
const RETRY_DELAY_MS = 10_000;

interface Held {
  loaded: Promise<AudioBuffer | null>;
  buffer: AudioBuffer | null;
}

export interface Stream {
  node: AudioNode;
  /** A browser may refuse until the next gesture, so this can be asked again. */
  play(): void;
  stop(): void;
}

export class Recordings {
  #listed = new Map<string, Recording>();
  /** By file, the one that was asked for longest ago first. */
  readonly #held = new Map<string, Held>();

  /** `warn` hears of a sound that cannot be played. */
  constructor(
    private readonly context: AudioContext,
    private readonly warn: (reason: string) => void,
  ) {}

  /** Takes those of the revision that is now being played. */
  list(recordings: Recording[]): void {
    this.#listed = new Map(recordings.map((recording) => [recording.id, recording]));
    const files = new Set(recordings.map(({ file }) => file));
    for (const file of this.#held.keys()) if (!files.has(file)) this.#held.delete(file);
    void this.#preload(recordings);
  }

  find(id: string): Recording | undefined {
    return this.#listed.get(id);
  }

  /** Null until it has been fetched, which this begins. */
  buffer(recording: Recording): AudioBuffer | null {
    return this.#hold(recording).buffer;
  }

  loaded(recording: Recording): Promise<AudioBuffer | null> {
    return this.#hold(recording).loaded;
  }

  stream({ id, file, type }: Recording, loop: boolean, onEnded: () => void): Stream {
    const element = Object.assign(new Audio(siteUrl(`${contentPath(file)}?sound=${type}`)), { loop });
    element.onended = onEnded;
    element.onerror = (): void => {
      this.warn(`the sound “${id}” cannot be played in this browser`);
      onEnded();
    };
    return {
      node: new MediaElementAudioSourceNode(this.context, { mediaElement: element }),
      play: () => void (element.paused && !element.ended && element.play().catch(() => {})),
      stop: () => {
        element.onerror = element.onended = null;
        // Only this ends its download.
        element.removeAttribute('src');
        element.load();
      },
    };
  }

  async #preload(recordings: Recording[]): Promise<void> {
    const listed = this.#listed;
    let bytes = 0;
    for (const recording of recordings.toSorted((one, other) => one.bytes - other.bytes)) {
      bytes += recording.bytes;
      if (bytes > MAX_PRELOADED_BYTES || recording.bytes > MAX_PRELOADED_FILE_BYTES || listed !== this.#listed) return;
      if (!recording.streamed) await this.loaded(recording);
    }
  }

  #hold(recording: Recording): Held {
    const held = this.#held.get(recording.file) ?? this.#fetch(recording);
    this.#held.delete(recording.file);
    this.#held.set(recording.file, held);
    return held;
  }

  #fetch({ id, file }: Recording): Held {
    const decode = async (): Promise<AudioBuffer | null> => {
      const answer = await download(contentPath(file)).catch(() => null);
      if (answer?.status !== 200) {
        setTimeout(() => this.#held.get(file) === held && this.#held.delete(file), RETRY_DELAY_MS);
        return null;
      }
      held.buffer = await this.context.decodeAudioData(answer.body).catch(() => null);
      if (!held.buffer) this.warn(`the sound “${id}” cannot be played in this browser`);
      this.#evict();
      return held.buffer;
    };
    const held: Held = { buffer: null, loaded: decode() };
    return held;
  }

  #evict(): void {
    const bytesOf = ({ buffer }: Held): number => (buffer ? 4 * buffer.length * buffer.numberOfChannels : 0);
    let bytes = [...this.#held.values()].reduce((sum, held) => sum + bytesOf(held), 0);
    for (const [file, held] of this.#held) {
      if (bytes <= MAX_HELD_BYTES) return;
      bytes -= bytesOf(held);
      if (held.buffer) this.#held.delete(file);
    }
  }
}
