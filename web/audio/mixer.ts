import { FOOTSTEPS } from './footsteps.ts';
import { LOOPS } from './loops.ts';
import { SHOTS } from './one-shots.ts';
import type { Recordings } from './recordings.ts';
import type { Footstep, LoopingSound, Music, Point, Recording, Soundscape } from './soundscape.ts';
import { Voice } from './voice.ts';
import { type Recipe, render, SAMPLE_RATE } from './waveform.ts';

/** With the frame's loops, and those that are fading out, this is all that plays at once. */
export const MAX_VOICES = 32;
/** Footsteps stop sooner, so that a crowd cannot drown the story's sounds. */
const MAX_VOICES_FOR_STEPS = 16;
/** Of others. Any closer together, and they are only a hiss. */
const MIN_STEP_GAP_SECONDS = 0.07;
const SHOT_RANGE_METRES = 40;
const STEP_RANGE_METRES = 20;
const LOUDEST_STEP_METRES_PER_SECOND = 6;
/** Recordings are mostly made as loud as can be, which a step is not. */
const RECORDED_STEP_LEVEL = 0.45;
/** An effect whose file takes longer to come is no longer of what happened. */
const MAX_LATE_SECONDS = 1;
/** A source closer than this moves toward the middle, rather than leaping from ear to ear. */
const HEAD_METRES = 1.5;
/** Sound in one ear alone is tiring in headphones. */
const MAX_PAN = 0.8;
const LOOP_FADE_SECONDS = 0.6;

/** Each from 0 to 1. The first is over the others. */
export interface Volumes {
  volume: number;
  music: number;
  effects: number;
  ambience: number;
}

type Listener = Soundscape['listener'];
type Spot = { level: number; pan: number };

/** The level falls smoothly from 1 to nothing at `range`. The pan runs from -1, on the left, to 1. */
function locate({ position, forward }: Listener, source: Point, range: number): Spot {
  const [x, y, z] = [source[0] - position[0], source[1] - position[1], source[2] - position[2]];
  const distance = Math.hypot(x, y, z);
  const right = z * forward[0] - x * forward[2];
  return { level: Math.max(1 - distance / range, 0) ** 1.5, pan: (MAX_PAN * right) / Math.max(distance, HEAD_METRES) };
}

const builtIn = (recipes: Record<string, Recipe>, name: string): Recipe | undefined =>
  Object.hasOwn(recipes, name) ? recipes[name] : undefined;

/** Places the world's sounds around the listener. One of the world's own takes the place of a built-in namesake. */
export class Mixer {
  readonly #buses: Record<keyof Volumes, GainNode>;
  readonly #buffers = new Map<Recipe, AudioBuffer>();
  readonly #voices = new Set<Voice>();
  #loops = new Map<string, Voice>();
  #music: { file: string; voice: Voice; volume: number } | null = null;
  #volumes: Volumes = { volume: 1, music: 1, effects: 1, ambience: 1 };
  #listener: Listener | null = null;
  #nextStepAt = 0;

  constructor(
    private readonly context: BaseAudioContext,
    private readonly recordings: Recordings,
  ) {
    const master = new GainNode(context);
    master
      .connect(new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 }))
      .connect(context.destination);
    const bus = (): GainNode => {
      const fader = new GainNode(context);
      fader.connect(master);
      return fader;
    };
    this.#buses = { volume: master, music: bus(), effects: bus(), ambience: bus() };
  }

  setVolumes(volumes: Volumes): void {
    this.#volumes = volumes;
    // Squared, so that a slider's steps sound even.
    for (const [name, bus] of Object.entries(this.#buses)) bus.gain.value = volumes[name as keyof Volumes] ** 2;
    for (const voice of this.#voices) voice.wake();
  }

  /** Takes each soundscape once. */
  hear({ listener, loops, footsteps, music }: Soundscape): void {
    this.#listener = listener;
    this.#followMusic(music);
    this.#followLoops(listener, loops);
    for (const footstep of footsteps) this.#step(listener, footstep);
  }

  async play(name: string, position: Point): Promise<void> {
    const recording = this.recordings.find(name);
    const asked = this.context.currentTime;
    const buffer = !recording
      ? this.#synthesized(builtIn(SHOTS, name))
      : recording.streamed
        ? null
        : await this.recordings.loaded(recording);
    const spot = this.#listener && locate(this.#listener, position, SHOT_RANGE_METRES);
    if (!spot || spot.level === 0 || this.context.currentTime > asked + MAX_LATE_SECONDS) return;
    const voice = buffer || recording?.streamed ? this.#createVoice('effects', spot) : null;
    if (buffer) voice?.playBuffer({ buffer });
    else if (recording) voice?.playStream(this.recordings.stream(recording, false, voice.end));
  }

  #step(listener: Listener, { position, own, landing, speed, surface }: Footstep): void {
    const now = this.context.currentTime;
    if (this.#voices.size >= MAX_VOICES_FOR_STEPS || (!own && now < this.#nextStepAt)) return;
    if (!own) this.#nextStepAt = now + MIN_STEP_GAP_SECONDS;
    const recording = this.recordings.find(surface);
    const recorded = recording && !recording.streamed ? this.recordings.buffer(recording) : null;
    const buffer = recorded ?? this.#synthesized(builtIn(FOOTSTEPS, surface) ?? (landing ? SHOTS.landing : SHOTS.step));
    const force = landing ? 1 : 0.5 + 0.5 * Math.min(speed / LOUDEST_STEP_METRES_PER_SECOND, 1);
    const { level, pan } = locate(listener, position, STEP_RANGE_METRES);
    if (level === 0) return;
    const loudness = level * force * (own ? 1 : 0.7) * (recorded ? RECORDED_STEP_LEVEL : 1);
    // No two steps are quite alike.
    const takes = recorded ? (recording?.takes ?? []) : [];
    const take = Math.floor(Math.random() * takes.length);
    const [from = 0, until] = takes.slice(take, take + 2);
    const playbackRate = (landing && surface ? 0.75 : 0.88) + 0.24 * Math.random();
    this.#createVoice('effects', { level: loudness, pan })?.playBuffer(
      { buffer, playbackRate },
      from,
      until && until - from,
    );
  }

  #followLoops(listener: Listener, loops: LoopingSound[]): void {
    const before = this.#loops;
    this.#loops = new Map();
    for (const { id, kind, position, volume, range } of this.#volumes.ambience > 0 ? loops : []) {
      const recording = this.recordings.find(kind);
      const key = `${recording?.file ?? kind} ${id}`;
      const { level, pan } = locate(listener, position, range);
      // Two fires that began together would sound as one.
      const voice =
        before.get(key) ?? this.#startLoop('ambience', recording ?? builtIn(LOOPS, kind), pan, Math.random());
      if (!voice) continue;
      voice.follow(level * volume, pan);
      before.delete(key);
      this.#loops.set(key, voice);
    }
    for (const gone of before.values()) gone.fadeOut(LOOP_FADE_SECONDS);
  }

  #followMusic({ sound, volume, fade }: Music): void {
    // What nobody would hear is not downloaded.
    const wanted = this.#volumes.music > 0 && volume > 0 ? this.recordings.find(sound) : undefined;
    if (this.#music && this.#music.file !== wanted?.file) {
      this.#music.voice.fadeOut(fade);
      this.#music = null;
    }
    if (!wanted) return;
    if (!this.#music) {
      const voice = this.#startLoop('music', wanted, 0, 0);
      this.#music = voice && { file: wanted.file, voice, volume: 0 };
    }
    if (!this.#music || this.#music.volume === volume) return;
    this.#music.volume = volume;
    this.#music.voice.fadeTo(volume, fade);
  }

  /** Silent at first. Null while its file is on its way. `share` is how far into it to begin, if it is held. */
  #startLoop(bus: keyof Volumes, sound: Recording | Recipe | undefined, pan: number, share: number): Voice | null {
    const recording = sound && 'file' in sound ? sound : null;
    const buffer = !recording
      ? this.#synthesized(sound as Recipe | undefined)
      : recording.streamed
        ? null
        : this.recordings.buffer(recording);
    const voice = buffer || recording?.streamed ? this.#createVoice(bus, { level: 0, pan }) : null;
    if (buffer) voice?.playBuffer({ buffer, loop: true }, share * buffer.duration);
    else if (recording) voice?.playStream(this.recordings.stream(recording, true, voice.end));
    return voice;
  }

  #createVoice(bus: keyof Volumes, spot: Spot): Voice | null {
    if (this.#voices.size >= MAX_VOICES) return null;
    const voice: Voice = new Voice(this.#buses[bus], spot, () => this.#voices.delete(voice));
    this.#voices.add(voice);
    return voice;
  }

  #synthesized(recipe: Recipe | undefined): AudioBuffer | null {
    if (!recipe) return null;
    let buffer = this.#buffers.get(recipe);
    if (!buffer) {
      const samples = render(recipe);
      buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      this.#buffers.set(recipe, buffer);
    }
    return buffer;
  }
}
