import type { SoundName } from '../bridge/messages.ts';
import { LOOPS } from './loops.ts';
import { SHOTS } from './one-shots.ts';
import type { Footstep, LoopingSound, Soundscape } from './soundscape.ts';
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
/** A source closer than this moves toward the middle, rather than leaping from ear to ear. */
const HEAD_METRES = 1.5;
/** Sound in one ear alone is tiring in headphones. */
const MAX_PAN = 0.8;
/** Time constants: of following a loop from frame to frame, and of its going. */
const FOLLOW_SECONDS = 0.08;
const FADE_SECONDS = 0.15;

type Listener = Soundscape['listener'];
type Point = Listener['position'];

interface Voice {
  source: AudioBufferSourceNode;
  level: AudioParam;
  pan: AudioParam;
}

/** The level falls smoothly from 1 to nothing at `range`. The pan runs from -1, on the left, to 1. */
function locate({ position, forward }: Listener, source: Point, range: number): { level: number; pan: number } {
  const [x, y, z] = [source[0] - position[0], source[1] - position[1], source[2] - position[2]];
  const distance = Math.hypot(x, y, z);
  const right = z * forward[0] - x * forward[2];
  return { level: Math.max(1 - distance / range, 0) ** 1.5, pan: (MAX_PAN * right) / Math.max(distance, HEAD_METRES) };
}

/** Places the world's sounds around the listener. */
export class Mixer {
  readonly #context: BaseAudioContext;
  readonly #master: GainNode;
  readonly #buffers = new Map<Recipe, AudioBuffer>();
  #loops = new Map<string, Voice>();
  #listener: Listener | null = null;
  #voices = 0;
  #nextStepAt = 0;

  constructor(context: BaseAudioContext) {
    this.#context = context;
    this.#master = new GainNode(context);
    const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 });
    this.#master.connect(limiter).connect(context.destination);
  }

  /** From 0 to 1. Squared, so that a slider's steps sound even. */
  setVolume(volume: number): void {
    this.#master.gain.value = volume ** 2;
  }

  /** Takes each frame's sounds, once. */
  hear({ listener, loops, footsteps }: Soundscape): void {
    this.#listener = listener;
    this.#followLoops(listener, loops);
    for (const footstep of footsteps) this.#step(footstep);
  }

  play(name: SoundName, position: Point): void {
    this.#shoot(SHOTS[name], position, SHOT_RANGE_METRES, 1);
  }

  #step({ position, own, landing, speed }: Footstep): void {
    const now = this.#context.currentTime;
    if (this.#voices >= MAX_VOICES_FOR_STEPS || (!own && now < this.#nextStepAt)) return;
    if (!own) this.#nextStepAt = now + MIN_STEP_GAP_SECONDS;
    const force = landing ? 1 : 0.5 + 0.5 * Math.min(speed / LOUDEST_STEP_METRES_PER_SECOND, 1);
    const voice = this.#shoot(
      landing ? SHOTS.landing : SHOTS.step,
      position,
      STEP_RANGE_METRES,
      own ? force : 0.7 * force,
    );
    // No two steps are quite alike.
    if (voice) voice.source.playbackRate.value = 0.85 + 0.3 * Math.random();
  }

  #shoot(recipe: Recipe, position: Point, range: number, volume: number): Voice | null {
    if (!this.#listener) return null;
    const { level, pan } = locate(this.#listener, position, range);
    const voice = level > 0 ? this.#createVoice(recipe, level * volume, pan) : null;
    voice?.source.start();
    return voice;
  }

  #followLoops(listener: Listener, loops: LoopingSound[]): void {
    const now = this.#context.currentTime;
    const before = this.#loops;
    this.#loops = new Map();
    for (const { id, kind, position, volume, range } of loops) {
      const key = `${kind} ${id}`;
      const { level, pan } = locate(listener, position, range);
      const voice = before.get(key) ?? this.#startLoop(LOOPS[kind], pan);
      if (!voice) continue;
      voice.level.setTargetAtTime(level * volume, now, FOLLOW_SECONDS);
      voice.pan.setTargetAtTime(pan, now, FOLLOW_SECONDS);
      before.delete(key);
      this.#loops.set(key, voice);
    }
    for (const gone of before.values()) {
      gone.level.setTargetAtTime(0, now, FADE_SECONDS);
      gone.source.stop(now + 6 * FADE_SECONDS);
    }
  }

  #startLoop(recipe: Recipe, pan: number): Voice | null {
    const voice = this.#createVoice(recipe, 0, pan);
    if (!voice) return null;
    voice.source.loop = true;
    // Two fires that began together would sound as one.
    voice.source.start(0, Math.random() * recipe.seconds);
    return voice;
  }

  #createVoice(recipe: Recipe, level: number, pan: number): Voice | null {
    if (this.#voices >= MAX_VOICES) return null;
    const source = new AudioBufferSourceNode(this.#context, { buffer: this.#bufferOf(recipe) });
    const fader = new GainNode(this.#context, { gain: level });
    const panner = new StereoPannerNode(this.#context, { pan });
    source.connect(fader).connect(panner).connect(this.#master);
    this.#voices++;
    source.onended = (): void => {
      this.#voices--;
      panner.disconnect();
    };
    return { source, level: fader.gain, pan: panner.pan };
  }

  #bufferOf(recipe: Recipe): AudioBuffer {
    const known = this.#buffers.get(recipe);
    if (known) return known;
    const samples = render(recipe);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    this.#buffers.set(recipe, buffer);
    return buffer;
  }
}
