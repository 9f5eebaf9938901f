// The module that exports.cpp builds.
declare module 'workbench-wasm' {
  export default function load(): Promise<{ Atelier: new () => import('./messages.ts').Atelier }>;
}
