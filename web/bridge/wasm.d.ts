// The modules that play.cpp and solo.cpp build.

declare module 'play-wasm' {
  export default function load(): Promise<import('./session.ts').PlayModule>;
}

declare module 'solo-wasm' {
  export default function load(): Promise<import('./session.ts').SoloModule>;
}
