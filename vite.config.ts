import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'web',
  // A proxy may serve the site under a path.
  base: './',
  resolve: {
    alias: {
      'play-wasm': resolve('build/wasm/web/bridge/play.mjs'),
      'solo-wasm': resolve('build/wasm/web/bridge/solo.mjs'),
      'editor-wasm': resolve('build/wasm/web/bridge/editor/editor.mjs'),
      'sandbox-files': resolve('build/wasm/engine/sandbox'),
    },
  },
  worker: { format: 'es' },
  build: {
    outDir: '../build/share/darkwind/web',
    emptyOutDir: true,
    // three.js is one large chunk by nature.
    chunkSizeWarningLimit: 1200,
    rolldownOptions: { input: globSync('web/*.html') },
  },
});
