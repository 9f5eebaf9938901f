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
import { ScreenEffects } from './screen-effects.ts';

interface Stock {
  level: Level;
  target: RenderTarget;
  /** One pixel of the same format, so that what is compiled for it serves the target. */
  scratch: RenderTarget;
  effects: ScreenEffects | null;
  pipeline: RenderPipeline;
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
    this.stock.target.setSize(width, height);
    this.stock.effects?.setSize(width, height);
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
    return before?.samples !== level.samples;
  }

  expose(environment: EnvironmentT, render: () => void): void {
    const { target, effects, pipeline } = required(this.stock, 'the postProcess');
    renderInto(this.renderer, target, render);
    effects?.render(this.renderer, environment);
    this.renderer.toneMappingExposure = environment.exposure;
    pipeline.render();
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
