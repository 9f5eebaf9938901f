import { QUALITIES } from '../render/device/quality.ts';
import type { EngineOptions, FixedView, FromEngine, FromRenderer, ToEngine, ToRenderer } from './messages.ts';
import { Network } from './network.ts';
import type { SaveSlot } from './save-slot.ts';
import type { EngineHost, EngineModule, Launch, Play, Player, Session, Solo } from './session.ts';
import { Socket } from './socket.ts';

const STATUS_INTERVAL_MS = 50;
/** Measuring the heap walks all of it. */
const HEAP_INTERVAL_MS = 1000;

function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
}

/** With little room to spare, since Chromium copies all of a buffer that goes through a port. */
function copyInto(spare: ArrayBuffer | undefined, bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const { length } = bytes;
  const fits = spare && spare.byteLength >= length && spare.byteLength <= length + (length >> 2);
  const copy = new Uint8Array(fits ? spare : new ArrayBuffer(length + (length >> 3)), 0, length);
  copy.set(bytes);
  return copy;
}

/** Carries events between the engine and the page, the renderer and the network. It decides nothing. */
export class Driver {
  readonly #engine: EngineModule;
  readonly #session: Session;
  // The same session, where it is of that kind.
  readonly #player: Player | null = null;
  readonly #play: Play | null = null;
  readonly #solo: Solo | null = null;
  readonly #renderer: MessagePort;
  readonly #tellPage: (message: FromEngine) => void;
  #save = new Uint8Array();
  #statusAt = 0;
  #pictures = 0;
  #heap = { bytes: 0, staleAt: 0 };

  constructor(options: Launch, slot: SaveSlot | null, renderer: MessagePort, tellPage: (message: FromEngine) => void) {
    this.#engine = options.engine;
    this.#renderer = renderer;
    this.#tellPage = tellPage;
    const host = this.#createHost(options, slot);
    const seed = randomSeed();
    if (options.mode === 'play') {
      this.#session = this.#player = this.#play = new options.engine.Play(host, { ...options, seed });
    } else if (options.mode === 'solo') {
      this.#save = new Uint8Array(options.imported ?? slot?.saved ?? []);
      this.#session = this.#player = this.#solo = new options.engine.Solo(host, { ...options, seed, save: this.#save });
    } else {
      this.#session = new options.engine.Showcase(host, options);
    }
    renderer.onmessage = (event: MessageEvent<FromRenderer>): void => this.#fromRenderer(event.data);
  }

  advance(): void {
    const now = performance.now();
    this.#session.advance(now);
    const news = this.#player?.takeNews();
    if (news) this.#tellPage({ type: 'news', news });
    if (now < this.#statusAt) return;
    this.#statusAt = now + STATUS_INTERVAL_MS;
    if (now >= this.#heap.staleAt) this.#heap = { bytes: this.#engine.heapBytes(), staleAt: now + HEAP_INTERVAL_MS };
    const { status, readings } = this.#session.status();
    this.#tellPage({ type: 'status', status, readings: { ...readings, heapBytes: this.#heap.bytes } });
  }

  fromPage(message: ToEngine): void {
    // The ticks that are already due belong to the controls as they were.
    this.#session.advance(performance.now());
    if (message.type === 'controls') this.#session.setControls(message.controls);
    else if (message.type === 'look') this.#session.setLook(message.look);
    else if (message.type === 'draw') this.#askForPicture(message.view);
    else if (message.type === 'walkTo') this.#player?.walkTo(message.x, message.z);
    else if (message.type === 'visibility') this.#player?.setHidden(message.hidden);
    else if (message.type === 'interact') this.#player?.interact();
    else if (message.type === 'interactOther') this.#player?.interactOther();
    else if (message.type === 'closeDialogue') this.#player?.closeDialogue();
    else if (message.type === 'perform') this.#player?.perform(message.action, performance.now());
    else if (message.type === 'emote') this.#player?.emote(message.cue);
    else if (message.type === 'press') this.#player?.press(message.widget, message.button);
    else if (message.type === 'chat') this.#player?.chat(message.text, message.line, message.to);
    else if (message.type === 'microphone') this.#play?.setMicrophone(message.on);
    else if (message.type === 'mouths')
      for (const each of message.mouths) this.#play?.hear(each.speaker, each.mouth, performance.now());
    else if (message.type === 'listPeople') this.#tellPage({ type: 'people', people: this.#play?.people() ?? [] });
    else if (message.type === 'exportSave') this.#tellPage({ type: 'save', save: this.#save });
    else if (message.type === 'equip') this.#player?.equip(message.item, message.carried);
    else if (message.type === 'trade') this.#play?.trade(message.step);
  }

  #askForPicture(view: FixedView): void {
    this.#session.fixView(view);
    this.#pictures++;
  }

  #fromRenderer(message: FromRenderer): void {
    const now = performance.now();
    if (message.type === 'staged') {
      this.#session.finishStaging(message.generation, message.error, now);
    } else if (message.type === 'baseline') {
      const scene = this.#session.baseline(now);
      this.#tellRenderer({ type: 'reinstall', scene }, scene);
    } else {
      this.#session.advance(now);
      const { aspect, heightPixels, quality, phone, spare } = message;
      const built = this.#session.frame(aspect, heightPixels, QUALITIES.indexOf(quality), phone, now);
      const frame = built && copyInto(spare, built);
      this.#tellRenderer({ type: 'frame', frame, pictures: this.#pictures }, frame);
      const sound = frame && this.#session.soundscape(now);
      if (sound) this.#tellPage({ type: 'sound', sound });
    }
  }

  #tellRenderer(message: ToRenderer, transferred: Uint8Array<ArrayBuffer> | null = null): void {
    this.#renderer.postMessage(message, transferred ? [transferred.buffer] : []);
  }

  #createHost(options: EngineOptions, slot: SaveSlot | null): EngineHost {
    const socket = new Socket({
      opened: () => this.#play?.socketOpened(performance.now()),
      message: (bytes) => this.#play?.socketMessage(bytes, performance.now()),
      closed: (code, reason) => this.#play?.socketClosed(code, reason, performance.now()),
    });
    const network = new Network(
      (id, status, body) => this.#session.finishRequest(id, status, body, performance.now()),
      options.pass,
      options.mode === 'play' && options.anew,
    );
    return {
      openSocket: (path) => socket.open(path),
      send: (message) => socket.send(message),
      closeSocket: () => socket.close(),
      request: (id, method, path) => network.request(id, method, path),
      rememberToken: (token, site) => {
        network.hold({ site, token });
        this.#tellPage({ type: 'token', held: { site, token } });
      },
      storeSave: (save) => {
        this.#save = save;
        void Promise.resolve(slot?.store(save)).then(() => this.#solo?.finishSave(performance.now()));
      },
      stage: (scene) => this.#tellRenderer({ type: 'stage', scene }, scene),
      discard: () => this.#tellRenderer({ type: 'discard' }),
      activate: (generation, recordings) => {
        this.#tellRenderer({ type: 'activate', generation });
        this.#tellPage({ type: 'recordings', recordings });
      },
      warn: (message) => console.error(`Presentation refused a record: ${message}`),
      log: (level, line) => console[level]('%s', line),
    };
  }
}
