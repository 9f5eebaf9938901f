// What GLTFLoader's materials need of us: their textures, which are not in the file, and one extension that it lacks.

import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { materialReference, materialRoughness } from 'three/tsl';
import {
  ClampToEdgeWrapping,
  Color,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  type Material,
  MeshPhysicalMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  type Node,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from 'three/webgpu';
import type { Image } from './image.ts';

const WRAPPINGS = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping, 10497: RepeatWrapping };
const FILTERS = {
  9728: NearestFilter,
  9729: LinearFilter,
  9984: NearestMipmapNearestFilter,
  9985: LinearMipmapNearestFilter,
  9986: NearestMipmapLinearFilter,
  9987: LinearMipmapLinearFilter,
};
const GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';
/** So high that a surface reflects just its specular colour. */
const MIRROR_IOR = 1000;

interface Sampler {
  wrapS?: keyof typeof WRAPPINGS;
  wrapT?: keyof typeof WRAPPINGS;
  magFilter?: keyof typeof FILTERS;
  minFilter?: keyof typeof FILTERS;
}

interface Reference {
  index: number;
  texCoord?: number;
  extensions?: { KHR_texture_transform?: object };
}

function sample(texture: Texture, { wrapS = 10497, wrapT = 10497, magFilter = 9729, minFilter }: Sampler): void {
  texture.wrapS = WRAPPINGS[wrapS] ?? RepeatWrapping;
  texture.wrapT = WRAPPINGS[wrapT] ?? RepeatWrapping;
  texture.magFilter = magFilter === 9728 ? NearestFilter : LinearFilter;
  // A compressed texture has the mipmaps that it came with.
  if (!texture.generateMipmaps) return;
  texture.minFilter = FILTERS[minFilter ?? 9987] ?? LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.minFilter !== NearestFilter && texture.minFilter !== LinearFilter;
}

/** `onMissing` is given the name of each image that could not be decoded. */
export function useImages(parser: GLTFParser, images: Image[], onMissing: (name: string) => void): GLTFLoaderPlugin {
  const assign = async (
    parameters: object,
    name: string,
    reference: Reference,
    colorSpace?: string,
  ): Promise<Texture | null> => {
    const listed = parser.json.textures?.[reference.index];
    const image = images[listed?.source];
    if (!image) return null;
    const {
      wrapS = 10497,
      wrapT = 10497,
      magFilter = 9729,
      minFilter = 9987,
    } = parser.json.samplers?.[listed.sampler] ?? {};
    const sampler = { wrapS, wrapT, magFilter, minFilter };
    const { texCoord = 0 } = reference;
    const transform = reference.extensions?.KHR_texture_transform;
    const use = JSON.stringify([sampler, texCoord, transform]);
    const texture = image.texture(colorSpace === SRGBColorSpace ? 'color' : 'data', use, (made) => {
      sample(made, sampler);
      made.channel = texCoord;
      return (transform && parser.extensions.KHR_texture_transform?.extendTexture(made, transform)) ?? made;
    });
    if (texture) Object.assign(parameters, { [name]: texture });
    else onMissing(listed.name);
    return texture;
  };
  Object.assign(parser, { assignTexture: assign });
  return { name: 'images' };
}

/** Glossiness is the alpha of the specular map, times a factor that `roughness` holds the opposite of. */
const roughnessFromGloss = materialRoughness
  .oneMinus()
  .mul((materialReference('specularColorMap', 'texture') as unknown as Node<'vec4'>).a)
  .oneMinus();

export function drawGlossiness(parser: GLTFParser): GLTFLoaderPlugin {
  const extensionOf = (index: number) => parser.json.materials[index].extensions?.[GLOSSINESS];
  return {
    name: GLOSSINESS,
    beforeRoot: () => {
      for (const material of parser.json.materials ?? []) {
        const own = material.extensions?.[GLOSSINESS];
        if (!own) continue;
        material.pbrMetallicRoughness = {
          baseColorFactor: own.diffuseFactor,
          baseColorTexture: own.diffuseTexture,
          metallicFactor: 0,
          roughnessFactor: 1 - (own.glossinessFactor ?? 1),
        };
      }
      return null;
    },
    getMaterialType: (index) => (extensionOf(index) ? (MeshPhysicalMaterial as unknown as typeof Material) : null),
    extendMaterialParams: async (index, parameters) => {
      const own = extensionOf(index);
      if (!own) return;
      Object.assign(parameters, {
        ior: MIRROR_IOR,
        specularColor: new Color().fromArray(own.specularFactor ?? [1, 1, 1]),
      });
      const map = own.specularGlossinessTexture;
      if (map && (await parser.assignTexture(parameters, 'specularColorMap', map, SRGBColorSpace)))
        Object.assign(parameters, { userData: { glossy: true } });
    },
  };
}

/** GLTFLoader clones materials, which drops their nodes, so this comes after that. */
export function finishMaterial<T extends Material>(material: T): T {
  return material.userData.glossy ? Object.assign(material, { roughnessNode: roughnessFromGloss }) : material;
}

/** With its nodes, which a clone alone would lack. */
export function copyOf<T extends Material>(material: T): T {
  const nodes = Object.entries(material).filter(([key]) => key.endsWith('Node'));
  return Object.assign(material.clone(), Object.fromEntries(nodes));
}
