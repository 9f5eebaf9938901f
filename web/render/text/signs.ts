// Draws the frame's signs from their distance fields. Downloaded only for a place that has text.

import { float, materialReference, mix, uv, vec2, vec3, vec4 } from 'three/tsl';
import {
  Color,
  DataTexture,
  DoubleSide,
  Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshStandardNodeMaterial,
  type Node,
  PlaneGeometry,
  SRGBColorSpace,
  Vector3,
  Vector4,
} from 'three/webgpu';
import type { Frame, Sign } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';
import { withTopFirst } from '../scene/image.ts';
import { type Lettering, letter, REACH_EMS, type Setting } from './lettering.ts';

/** Of letterings that are kept. The one that was shown longest ago goes first. */
const MAX_BYTES = 32 << 20;
const MAX_LETTERINGS = 512;
/** A frame sets further words only for so long. The rest appear in the frames after it. */
const SETTING_SLICE_MS = 6;
const OUTLINE_EMS = 0.07;
const ANISOTROPY = 8;
const RENDER_ORDER = 1;

const own = <Type>(name: string, type: string): Type => materialReference(name, type) as unknown as Type;

/** One shader serves all signs. */
const NODES = (() => {
  const field = own<Node<'vec4'>>('lettering', 'texture');
  // Its size in ems, whether it has colours of its own, and whether it has an outline.
  const form = own<Node<'vec4'>>('form', 'vec4');
  const emsPerPixel = vec2(uv().x.mul(form.x).fwidth(), uv().y.mul(form.y).fwidth()).length().mul(0.6);
  const depth = field.a.sub(0.5).mul(2 * REACH_EMS);
  const within = (ems: Node<'float'>): Node<'float'> => ems.div(emsPerPixel).add(0.5).clamp();
  // From afar strokes are thinner than a pixel, and a mipmap of their cover is truer than one of their distances.
  const isFar = emsPerPixel.smoothstep(0.03, 0.09).mul(form.z.oneMinus());
  const letters = mix(within(depth), field.r.pow(1 / 2.2), isFar);
  const rim = within(depth.add(OUTLINE_EMS))
    .mul(form.w)
    .mul(emsPerPixel.smoothstep(REACH_EMS, 2 * REACH_EMS).oneMinus());
  const cover = letters.max(rim);
  const ink = own<Node<'vec3'>>('ink', 'color').mul(mix(vec3(1), field.rgb, form.z));
  const color = mix(own<Node<'vec3'>>('outline', 'color'), ink, letters.div(cover.max(1e-4)));
  const glow = own<Node<'float'>>('glow', 'float');
  return {
    colorNode: vec4(color.mul(glow.oneMinus().max(0)), 1),
    emissiveNode: color.mul(glow),
    opacityNode: cover,
    roughnessNode: float(1),
  };
})();

interface Held {
  texture: DataTexture;
  form: Vector3;
  bytes: number;
}

function hold({ pixels, width, height, emPixels, hasColors }: Lettering): Held {
  const texture = Object.assign(new DataTexture(pixels, width, height), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    anisotropy: ANISOTROPY,
    needsUpdate: true,
  });
  return {
    texture,
    form: new Vector3(width / emPixels, height / emPixels, hasColors ? 1 : 0),
    bytes: (pixels.length * 4) / 3,
  };
}

class SignMaterial extends MeshStandardNodeMaterial {
  readonly form = new Vector4();
  readonly ink = new Color();
  readonly outline = new Color();
  glow = 0;

  constructor(public lettering: DataTexture) {
    super({ transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true });
    Object.assign(this, NODES, { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -4 });
  }
}

const size = new Vector3();

export class Signs extends Group {
  private readonly square = withTopFirst(new PlaneGeometry());
  private readonly blank = hold({ pixels: new Uint8Array(4), width: 1, height: 1, emPixels: 1, hasColors: false });
  private readonly meshes: Mesh<PlaneGeometry, SignMaterial>[] = [];
  /** By their settings, the one that was shown longest ago first. */
  private readonly letterings = new Map<string, Held>();
  private bytes = 0;

  constructor() {
    super();
    // So that its shader is compiled before the first sign is.
    this.meshAt(0);
  }

  /** Says whether all are shown. With `patient`, they are. */
  show(frame: Frame, patient: boolean): boolean {
    const deadline = patient ? Number.POSITIVE_INFINITY : performance.now() + SETTING_SLICE_MS;
    const shown = new Set<Held>();
    let count = 0;
    for (let index = 0; index < frame.signsLength(); index++) {
      const sign = required(frame.signs(index), 'a sign');
      const held = this.letteringOf(sign, deadline);
      if (!held) continue;
      shown.add(held);
      this.dress(this.meshAt(count++), sign, held);
    }
    for (const mesh of this.meshes.slice(count)) {
      mesh.visible = false;
      mesh.material.lettering = this.blank.texture;
    }
    this.evictAllBut(shown);
    return count === frame.signsLength();
  }

  override dispose(): void {
    for (const { texture } of [this.blank, ...this.letterings.values()]) texture.dispose();
    for (const mesh of this.meshes) mesh.material.dispose();
    this.square.dispose();
  }

  private meshAt(index: number): Mesh<PlaneGeometry, SignMaterial> {
    if (index === this.meshes.length) {
      const mesh = new Mesh(this.square, new SignMaterial(this.blank.texture));
      Object.assign(mesh, {
        frustumCulled: false,
        matrixAutoUpdate: false,
        receiveShadow: true,
        renderOrder: RENDER_ORDER,
      });
      this.meshes.push(mesh);
      this.add(mesh);
    }
    return required(this.meshes[index], 'a mesh');
  }

  private letteringOf(sign: Sign, deadline: number): Held | null {
    const setting: Setting = {
      words: sign.words() ?? '',
      width: sign.width(),
      font: sign.font(),
      bold: sign.bold(),
      align: sign.align(),
    };
    const key = JSON.stringify(setting);
    let held = this.letterings.get(key);
    if (!held) {
      if (performance.now() > deadline) return null;
      held = hold(letter(setting));
      this.bytes += held.bytes;
    }
    this.letterings.delete(key);
    this.letterings.set(key, held);
    return held;
  }

  private dress(mesh: Mesh<PlaneGeometry, SignMaterial>, sign: Sign, { texture, form }: Held): void {
    const { material } = mesh;
    material.lettering = texture;
    material.form.set(form.x, form.y, form.z, sign.outline() < 0 ? 0 : 1);
    material.ink.setHex(sign.color());
    material.outline.setHex(sign.outline() < 0 ? sign.color() : sign.outline());
    material.glow = sign.glow();
    mesh.matrix.fromArray(required(sign.matrixArray(), "a sign's matrix")).scale(size.set(form.x, form.y, 1));
    mesh.matrixWorldNeedsUpdate = true;
    mesh.visible = true;
  }

  private evictAllBut(shown: Set<Held>): void {
    for (const [key, held] of this.letterings) {
      if (shown.has(held) || (this.bytes <= MAX_BYTES && this.letterings.size <= MAX_LETTERINGS)) return;
      this.letterings.delete(key);
      this.bytes -= held.bytes;
      held.texture.dispose();
    }
  }
}
