import { texture, vec4 } from 'three/tsl';
import {
  ACESFilmicToneMapping,
  DepthTexture,
  HalfFloatType,
  type PerspectiveCamera,
  RenderPipeline,
  RenderTarget,
  type WebGPURenderer,
} from 'three/webgpu';
import type { EnvironmentT } from '../../generated/dw/view.ts';
import { Holdings } from '../device/pool.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';
import { RecordedPasses } from '../encoder/recorded-passes.ts';
import { ScreenEffects } from './screen-effects.ts';

interface Stock {
  level: Level;
  target: RenderTarget;
  /** One pixel of the same format, so that what is compiled for it serves the target. */
  scratch: RenderTarget;
  effects: ScreenEffects | null;
  pipeline: RenderPipeline;
  /** Those after the view's, and the numbers that their uniforms come from. */
  recorded?: { passes: RecordedPasses; numbers: number[] };
}

export function renderInto<T>(renderer: WebGPURenderer, target: RenderTarget, render: () => T): T {
  renderer.setRenderTarget(target);
  // The canvas needs no depth, but compileAsync goes by this flag even for a target that has it.
  renderer.depth = true;
  try {
    return render();
  } finally {
    renderer.depth = false;
    renderer.setRenderTarget(null);
  }
}

function takesSameStock(a: Level, b: Level): boolean {
  return a.samples === b.samples && a.screenEffects === b.screenEffects;
}

/** The picture in linear light, and its way to the canvas: multisampling, ambient occlusion, bloom and tone mapping. */
export class PostProcess {
  private stock: Stock | null = null;
  private readonly holdings = new Holdings();

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly camera: PerspectiveCamera,
  ) {
    renderer.toneMapping = ACESFilmicToneMapping;
  }

  /** Says whether the picture goes to another kind of target from now on. */
  configure(width: number, height: number, level: Level): boolean {
    const before = this.stock?.level;
    if (!this.stock || !takesSameStock(this.stock.level, level)) {
      this.holdings.release();
      this.stock = this.createStock(level);
    }
    const { target } = this.stock;
    if (target.width !== width || target.height !== height) this.stock.recorded = undefined;
    target.setSize(width, height);
    this.stock.effects?.setSize(width, height);
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
    return before?.samples !== level.samples;
  }

  expose(environment: EnvironmentT, render: () => void): void {
    const { renderer, camera } = this;
    const stock = required(this.stock, 'the postProcess');
    const { target, recorded } = stock;
    renderInto(renderer, target, render);
    const { exposure, fogNear, fogFar } = environment;
    const numbers = [camera.fov, camera.near, camera.far, exposure, fogNear, fogFar];
    if (recorded?.numbers.every((number, index) => number === numbers[index])) {
      recorded.passes.replay();
      return;
    }
    const passes = new RecordedPasses(renderer, () => {
      stock.effects?.render(renderer, environment);
      renderer.toneMappingExposure = exposure;
      stock.pipeline.render();
    });
    stock.recorded = { passes, numbers };
  }

  rehearse<T>(render: () => T): T {
    return renderInto(this.renderer, required(this.stock, 'the postProcess').scratch, render);
  }

  dispose(): void {
    this.holdings.release();
  }

  private createStock(level: Level): Stock {
    const { holdings } = this;
    const createTarget = (): RenderTarget =>
      holdings.own(
        new RenderTarget(1, 1, { type: HalfFloatType, samples: level.samples, depthTexture: new DepthTexture(1, 1) }),
      );
    const target = createTarget();
    const effects = level.screenEffects ? holdings.own(new ScreenEffects(target, this.camera)) : null;
    const picture = texture(target.texture).rgb;
    const pipeline = holdings.own(new RenderPipeline(this.renderer, vec4(effects?.applyTo(picture) ?? picture, 1)));
    return { level, target, scratch: createTarget(), effects, pipeline };
  }
}
