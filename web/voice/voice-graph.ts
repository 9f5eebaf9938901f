import playbackUrl from 'voice-files/playback.wasm?url&no-inline';
import type { Point } from '../audio/soundscape.ts';
import { LANES, SAMPLE_RATE } from '../bridge/voice/modules.ts';
import type { FromVoice, Sounding, ToVoice } from './messages.ts';
import workletUrl from './worklet.ts?worker&url';

export { whyNoMicrophone, whyNotListen, whyNotTalk } from './support.ts';

/** A time constant. Directions come ten times a second. */
const TURN_SECONDS = 0.04;

export interface VoiceEvents {
  onMessage(message: FromVoice): void;
  onSounding(sounding: Sounding[]): void;
  onCrash(): void;
}

/** The voice's threads and its nodes. Its context is its own, since talk goes on in a tab that is hidden. */
export class VoiceGraph {
  readonly #context: AudioContext;
  readonly #worker: Worker;
  readonly #master: GainNode;
  readonly #panners: PannerNode[] = [];
  #forward: Point = [0, 0, -1];
  #stopCapture = (): void => undefined;

  static async open(events: VoiceEvents): Promise<VoiceGraph> {
    const context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: 'interactive' });
    try {
      const [response] = await Promise.all([fetch(playbackUrl), context.audioWorklet.addModule(workletUrl)]);
      if (!response.ok) throw new Error(`status ${response.status}`);
      return new VoiceGraph(context, await response.arrayBuffer(), events);
    } catch (error) {
      void context.close();
      throw error;
    }
  }

  private constructor(context: AudioContext, wasm: ArrayBuffer, events: VoiceEvents) {
    this.#context = context;
    this.#worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'voice' });
    this.#worker.onmessage = ({ data }: MessageEvent<FromVoice>): void => events.onMessage(data);
    this.#worker.onerror = events.onCrash;

    const playback = new AudioWorkletNode(context, 'playback', {
      numberOfInputs: 0,
      numberOfOutputs: LANES,
      outputChannelCount: Array(LANES).fill(1),
      processorOptions: { wasm },
    });
    playback.onprocessorerror = events.onCrash;
    playback.port.onmessage = ({ data }: MessageEvent<Sounding[]>): void => {
      for (const { lane, direction } of data) this.#aim(lane, direction);
      events.onSounding(data);
    };
    this.#join('playback', playback);

    this.#master = new GainNode(context);
    this.#master
      .connect(new DynamicsCompressorNode(context, { threshold: -6, knee: 4, ratio: 20 }))
      .connect(context.destination);
    for (let lane = 0; lane < LANES; lane++) {
      // The server has already faded it with distance.
      const panner = new PannerNode(context, { panningModel: 'HRTF', rolloffFactor: 0, positionZ: -1 });
      playback.connect(panner, lane).connect(this.#master);
      this.#panners.push(panner);
    }
  }

  send(message: ToVoice): void {
    this.#worker.postMessage(message);
  }

  /** After a gesture, which a browser may be waiting for. */
  wake(): void {
    this.#context.resume().catch(() => undefined);
  }

  setVolume(volume: number): void {
    this.#master.gain.value = volume;
  }

  /** Where the camera looks: level, and of unit length. */
  face(forward: Point): void {
    this.#forward = forward;
  }

  /** In place of any other. Null for none. */
  capture(stream: MediaStream | null): void {
    this.#stopCapture();
    this.#stopCapture = (): void => undefined;
    this.send({ type: 'microphone', port: null });
    if (!stream) return;
    const source = new MediaStreamAudioSourceNode(this.#context, { mediaStream: stream });
    const capture = new AudioWorkletNode(this.#context, 'capture', { channelCount: 1, channelCountMode: 'explicit' });
    // It puts out silence. Safari runs no node that leads nowhere.
    source.connect(capture).connect(this.#master);
    this.#join('microphone', capture);
    this.#stopCapture = (): void => {
      source.disconnect();
      capture.disconnect();
      capture.port.postMessage(null);
    };
  }

  close(): void {
    this.#worker.terminate();
    void this.#context.close();
  }

  #join(type: 'playback' | 'microphone', node: AudioWorkletNode): void {
    const { port1, port2 } = new MessageChannel();
    node.port.postMessage(port1, [port1]);
    this.#worker.postMessage({ type, port: port2 } satisfies ToVoice, [port2]);
  }

  /** The listener stays as Web Audio has it, facing -Z, and the voices turn about it. */
  #aim(lane: number, [x, y, z]: Point): void {
    const [forwardX, , forwardZ] = this.#forward;
    // One who is very near moves toward the front, rather than leaping from ear to ear.
    const ahead = x * forwardX + z * forwardZ + (1 - Math.hypot(x, y, z));
    const panner = this.#panners[lane];
    const now = this.#context.currentTime;
    panner?.positionX.setTargetAtTime(z * forwardX - x * forwardZ, now, TURN_SECONDS);
    panner?.positionY.setTargetAtTime(y, now, TURN_SECONDS);
    panner?.positionZ.setTargetAtTime(-ahead, now, TURN_SECONDS);
  }
}
