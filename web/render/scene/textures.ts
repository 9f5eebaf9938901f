import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { ImageBitmapLoader } from 'three/webgpu';

/**
 * GLTFLoader takes Chrome and Firefox on an iPhone for an old Safari, and then decodes with an element, which a worker
 * does not have. And it leaves a texture that fails out without a word, so `onFailure` is given that image's name.
 */
export function loadTextures(parser: GLTFParser, onFailure: (image: string) => void): GLTFLoaderPlugin {
  parser.textureLoader = new ImageBitmapLoader(parser.options.manager);
  const load = parser.loadImageSource.bind(parser);
  parser.loadImageSource = (index, loader) =>
    load(index, loader).catch((error: unknown) => {
      onFailure(parser.json.images[index].name || `#${index}`);
      throw error;
    });
  return { name: 'textures' };
}
