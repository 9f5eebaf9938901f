// The voice's worker: its socket and its codecs, where neither the page nor the engine holds them up.

import loadVoice from 'voice-wasm';
import { Socket } from '../bridge/socket.ts';
import type { VoiceHost, VoiceModule } from '../bridge/voice/modules.ts';
import { Decoder, Encoder } from './codecs.ts';
import type { DecodedFrame, FromVoice, ToVoice } from './messages.ts';

const ADVANCE_INTERVAL_MS = 50;
/** A fifth of a second of speech. More would only arrive too late. */
const MAX_UNSENT_BYTES = 700;
/** As Kind::Frame in engine/voice/packets.cpp. */
const FRAME_KIND = 2;

const tellPage = (message: FromVoice): void => self.postMessage(message);

function start(module: VoiceModule): (message: ToVoice) => void {
  const decoders: Decoder[] = [];
  let playback: MessagePort | null = null;
  let volumes: ReadonlyMap<number, number> = new Map();
  let stopSpeaking = (): void => undefined;
  let wasConnected = false;

  const socket = new Socket({
    opened: () => voice.socketOpened(performance.now()),
    message: (bytes) => voice.socketMessage(bytes, performance.now()),
    closed: () => voice.socketClosed(performance.now()),
  });
  const play = (frame: DecodedFrame): void => playback?.postMessage(frame, [frame.samples.buffer]);
  const host: VoiceHost = {
    openSocket: (path) => socket.open(path),
    send: (message) => (message[0] === FRAME_KIND && socket.unsentBytes > MAX_UNSENT_BYTES) || socket.send(message),
    closeSocket: () => socket.close(),
    hear: (heard, opus) => {
      let decoder = decoders[heard.lane];
      if (decoder?.speaker !== heard.speaker || !decoder.works) {
        decoder?.close();
        decoder = decoders[heard.lane] = new Decoder(heard.speaker, play);
      }
      decoder.decode({ ...heard, gain: heard.gain * (volumes.get(heard.speaker) ?? 1) }, opus);
    },
  };
  const voice = new module.Voice(host, Math.floor(Math.random() * 2 ** 32));

  const speakFrom = (port: MessagePort): (() => void) => {
    voice.restartSpeech();
    const encoder = new Encoder(
      (decibels, opus) => {
        const sending = voice.speak(decibels, opus);
        tellPage({ type: 'reading', reading: { decibels, sending, mouth: sending ? module.mouthAt(decibels) : 0 } });
      },
      ({ message }) => tellPage({ type: 'encoderFailed', reason: message }),
    );
    port.onmessage = ({ data }: MessageEvent<Float32Array<ArrayBuffer>>): void =>
      encoder.encode(data, module.decibelsOf(data));
    return () => {
      port.close();
      encoder.close();
    };
  };

  setInterval(() => {
    voice.advance(performance.now());
    if (voice.isConnected() === wasConnected) return;
    wasConnected = !wasConnected;
    tellPage({ type: 'connected', connected: wasConnected });
  }, ADVANCE_INTERVAL_MS);

  return (message) => {
    if (message.type === 'playback') playback = message.port;
    else if (message.type === 'ticket') voice.setTicket(message.room, message.ticket);
    else if (message.type === 'volumes') volumes = message.volumes;
    else if (message.type === 'gate')
      voice.setGate(message.gate.pushToTalk, message.gate.pressed, message.gate.threshold);
    else {
      stopSpeaking();
      if (message.port) stopSpeaking = speakFrom(message.port);
    }
  };
}

const started = loadVoice().then(start);
self.onmessage = ({ data }: MessageEvent<ToVoice>): void => void started.then((handle) => handle(data));
// So that the page hears of it.
self.addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
