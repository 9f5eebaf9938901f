import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** three-vrm still asks three.js for two things by their old names. */
const renameForVrm = (): Plugin => ({
  name: 'three-vrm',
  transform: {
    filter: { id: /three-vrm-materials-mtoon/ },
    handler: (code) =>
      code.replace(/\btransformedNormalView\b/g, 'normalView').replaceAll('THREE_WEBGPU.tslFn', 'THREE_TSL.Fn'),
  },
});

export default defineConfig({
  root: 'web',
  // A proxy may serve the site under a path.
  base: './',
  resolve: {
    alias: {
      'play-wasm': resolve('build/wasm/web/bridge/play.mjs'),
      'solo-wasm': resolve('build/wasm/web/bridge/solo.mjs'),
      'editor-wasm': resolve('build/wasm/web/bridge/editor/editor.mjs'),
      'voice-wasm': resolve('build/wasm/web/bridge/voice/voice.mjs'),
      'voice-files': resolve('build/wasm/web/bridge/voice'),
      'sandbox-files': resolve('build/wasm/engine/sandbox'),
    },
  },
  plugins: [renameForVrm()],
  worker: { format: 'es', plugins: () => [renameForVrm()] },
  build: {
    outDir: '../build/share/darkwind/web',
    emptyOutDir: true,
    // three.js is one large chunk by nature.
    chunkSizeWarningLimit: 1200,
    rolldownOptions: { input: globSync('web/*.html') },
  },
});
