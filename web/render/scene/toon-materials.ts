// VRM's material, MToon, as three-vrm draws it. It is downloaded only for a model that has one.

import { MToonMaterialLoaderPlugin } from '@pixiv/three-vrm-materials-mtoon';
import { MToonNodeMaterial } from '@pixiv/three-vrm-materials-mtoon/nodes';
import { VRMMaterialsV0CompatPlugin } from '@pixiv/three-vrm-materials-v0compat';
import type { GLTFLoader, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { BackSide, type Material, SRGBColorSpace } from 'three/webgpu';

const COLOR_MAPS = ['shadeMultiplyTexture', 'shadingShiftTexture', 'matcapTexture', 'rimMultiplyTexture'];

/** Of three-vrm's plugin, all but its meshes: ours are put together elsewhere. */
function drawToon(parser: GLTFParser): GLTFLoaderPlugin {
  // It would set the colour space afterwards, on a texture that other models share.
  const assignTexture: GLTFParser['assignTexture'] = (parameters, name, reference) =>
    parser.assignTexture(parameters, name, reference, COLOR_MAPS.includes(name) ? SRGBColorSpace : undefined);
  const plugin = new MToonMaterialLoaderPlugin(Object.assign(Object.create(parser), { assignTexture }), {
    materialType: MToonNodeMaterial,
  });
  return Object.assign(plugin, { loadMesh: undefined });
}

export function addToon(loader: GLTFLoader): void {
  loader.register((parser) => new VRMMaterialsV0CompatPlugin(parser)).register(drawToon);
}

/** The material of a second draw, if it has one. */
export function outlineOf(material: Material): Material | null {
  if (!(material instanceof MToonNodeMaterial)) return null;
  if (material.outlineWidthMode === 'none' || material.outlineWidthFactor <= 0) return null;
  // A width on the screen would go by the mesh's own distance, and instances have none. At 2 m the two are alike.
  return Object.assign(material.clone(), { isOutline: true, side: BackSide, outlineWidthMode: 'worldCoordinates' });
}
