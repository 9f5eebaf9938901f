// The images of a scene. Models and materials that have the same one share it, on the graphics card too.

import {
  type BufferGeometry,
  DataTexture,
  LinearFilter,
  NoColorSpace,
  RepeatWrapping,
  RGBFormat,
  SRGBColorSpace,
  Texture,
  UnsignedInt5999Type,
} from 'three/webgpu';
import { type Texture as ListedTexture, TextureFormat, type TextureVersionT } from '../../generated/dw/view.ts';
import type { Compression } from '../device/gpu.ts';
import { required } from '../device/support.ts';

const ANISOTROPY = 4;

export interface TextureSupport {
  /** Takes the versions that fit a phone's budget. */
  phone: boolean;
  compression: Compression[];
}

export function versionFor(listed: ListedTexture, { phone }: TextureSupport): TextureVersionT {
  return required(listed.versions(phone ? 0 : 1), "a texture's version").unpack();
}

export async function decodeImage(
  bytes: ArrayBuffer,
  { width, height, format }: TextureVersionT,
  support: TextureSupport,
): Promise<Texture> {
  if (format === TextureFormat.Ktx2) return (await import('./ktx2.ts')).transcode(bytes, support.compression);
  if (format === TextureFormat.Radiance) {
    const texels = new DataTexture(new Uint32Array(bytes), width, height, RGBFormat, UnsignedInt5999Type);
    return Object.assign(texels, { minFilter: LinearFilter, magFilter: LinearFilter });
  }
  const bitmap = await createImageBitmap(new Blob([bytes]), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
    resizeWidth: width,
    resizeHeight: height,
  });
  return Object.assign(new Texture(bitmap), { flipY: false });
}

/** Images have their top row at v = 0. */
export function withTopFirst<T extends BufferGeometry>(geometry: T): T {
  const uv = geometry.getAttribute('uv');
  for (let vertex = 0; vertex < uv.count; vertex++) uv.setY(vertex, 1 - uv.getY(vertex));
  return geometry;
}

export class Image {
  private readonly textures = new Map<string, Texture>();

  /** Without `decoded`, it is left out of whatever has it. */
  constructor(
    readonly key: string,
    private readonly decoded: Texture | null,
    readonly hasAlpha: boolean,
    /** Width over height. */
    readonly aspect: number,
  ) {}

  static keyOf(listed: ListedTexture, support: TextureSupport): string {
    const { file, width, format } = versionFor(listed, support);
    return [file, width, format === TextureFormat.Ktx2 ? support.compression : ''].join();
  }

  /** Its top row is at v = 0, and it repeats. Each `use` gets one texture, which `adjust` may change or replace. */
  texture(content: 'color' | 'data', use = '', adjust = (texture: Texture): Texture => texture): Texture | null {
    if (!this.decoded) return null;
    const key = `${content} ${use}`;
    let texture = this.textures.get(key);
    if (!texture) {
      const isLinear = content === 'data' || this.decoded.type === UnsignedInt5999Type;
      texture = adjust(
        Object.assign(this.decoded.clone(), {
          colorSpace: isLinear ? NoColorSpace : SRGBColorSpace,
          wrapS: RepeatWrapping,
          wrapT: RepeatWrapping,
          anisotropy: ANISOTROPY,
        }),
      );
      this.textures.set(key, texture);
    }
    return texture;
  }

  dispose(): void {
    for (const texture of this.textures.values()) texture.dispose();
    if (this.decoded?.image instanceof ImageBitmap) this.decoded.image.close();
  }
}
