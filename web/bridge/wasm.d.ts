// The modules that play.cpp, solo.cpp and voice/link.cpp build.

declare module 'play-wasm' {
  export default function load(): Promise<import('./session.ts').PlayModule>;
}

declare module 'solo-wasm' {
  export default function load(): Promise<import('./session.ts').SoloModule>;
}

declare module 'voice-wasm' {
  export default function load(): Promise<import('./voice/modules.ts').VoiceModule>;
}
