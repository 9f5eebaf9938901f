// Gives the wasm build the sandbox that a page's worker would fetch.
const { readFileSync } = require('node:fs');

const read = (file) => readFileSync(`build/wasm/engine/sandbox/${file}`);
const sandbox = { module: new WebAssembly.Module(read('sandbox.wasm')), game: read('game.js') };
globalThis.darkwindSandbox = () => sandbox;
