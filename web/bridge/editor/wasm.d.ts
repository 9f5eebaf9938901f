// The module that exports.cpp builds.
declare module 'editor-wasm' {
  export default function load(): Promise<{ Viewport: new () => import('./messages.ts').Viewport }>;
}
