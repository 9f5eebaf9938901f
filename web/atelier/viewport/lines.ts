import { cameraProjectionMatrix, modelViewMatrix, positionLocal, vec4 } from 'three/tsl';
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineBasicNodeMaterial,
  LineSegments,
  type Node,
} from 'three/webgpu';
import type { LineList } from '../../bridge/editor/messages.ts';

/** Of their distance. Lines that lie in a surface are drawn this much nearer, so that it does not swallow them. */
const PULL = 0.004;
const HIDDEN_OPACITY = 0.12;

export function pulledForward(): Node<'vec4'> {
  return cameraProjectionMatrix.mul(vec4(modelViewMatrix.mul(vec4(positionLocal, 1)).xyz.mul(1 - PULL), 1));
}

function colorsOfEnds(colors: Uint32Array): Float32Array {
  const floats = new Float32Array(6 * colors.length);
  const color = new Color();
  for (const [line, hex] of colors.entries()) {
    if (hex !== colors[line - 1]) color.setHex(hex);
    color.toArray(floats, 6 * line);
    color.toArray(floats, 6 * line + 3);
  }
  return floats;
}

/** A sketch's lines, which show faintly through whatever hides them. */
export class Lines extends Group {
  readonly #passes = [HIDDEN_OPACITY, 1].map((opacity) => {
    const options = { opacity, depthTest: opacity === 1, transparent: true, depthWrite: false, fog: false };
    const material = new LineBasicNodeMaterial({ ...options, vertexColors: true, vertexNode: pulledForward() });
    return Object.assign(new LineSegments(new BufferGeometry(), material), { frustumCulled: false, renderOrder: 2 });
  });
  #sketch: LineList | undefined;

  show(sketch: LineList | undefined): void {
    this.visible = !!sketch?.colors.length;
    if (sketch === this.#sketch || !sketch?.colors.length) return;
    this.#sketch = sketch;
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(sketch.ends, 3))
      .setAttribute('color', new BufferAttribute(colorsOfEnds(sketch.colors), 3));
    for (const pass of this.#passes) {
      pass.geometry.dispose();
      this.add(Object.assign(pass, { geometry }));
    }
  }
}
