import type { Stream } from './recordings.ts';

/** Time constants: of following a loop from frame to frame, and how many of them a fade takes. */
const FOLLOW_SECONDS = 0.08;
const FADE_CONSTANTS = 4;

/** One sound while it plays, at its own level and pan. */
export class Voice {
  readonly #context: BaseAudioContext;
  readonly #fader: GainNode;
  readonly #panner: StereoPannerNode;
  #stream: Stream | null = null;
  #source: AudioBufferSourceNode | null = null;
  #hasEnded = false;

  constructor(
    bus: AudioNode,
    { level, pan }: { level: number; pan: number },
    private readonly onEnded: () => void,
  ) {
    this.#context = bus.context;
    this.#fader = new GainNode(this.#context, { gain: level });
    this.#panner = new StereoPannerNode(this.#context, { pan });
    this.#fader.connect(this.#panner).connect(bus);
  }

  playBuffer(options: AudioBufferSourceOptions, from = 0, seconds?: number): void {
    this.#source = new AudioBufferSourceNode(this.#context, options);
    this.#source.onended = this.end;
    this.#source.connect(this.#fader);
    this.#source.start(0, from, seconds);
  }

  playStream(stream: Stream): void {
    this.#stream = stream;
    stream.node.connect(this.#fader);
    stream.play();
  }

  /** After a gesture. */
  wake(): void {
    this.#stream?.play();
  }

  follow(level: number, pan: number): void {
    const now = this.#context.currentTime;
    this.#fader.gain.setTargetAtTime(level, now, FOLLOW_SECONDS);
    this.#panner.pan.setTargetAtTime(pan, now, FOLLOW_SECONDS);
  }

  fadeTo(level: number, seconds: number): void {
    this.#fader.gain.setTargetAtTime(level, this.#context.currentTime, Math.max(seconds / FADE_CONSTANTS, 0.005));
  }

  fadeOut(seconds: number): void {
    this.fadeTo(0, seconds);
    setTimeout(this.end, 1500 * seconds + 50);
  }

  readonly end = (): void => {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#source?.stop();
    this.#stream?.stop();
    this.#panner.disconnect();
    this.onEnded();
  };
}
