import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { texture, vec4 } from 'three/tsl';
import { ACESFilmicToneMapping, HalfFloatType, RenderPipeline, RenderTarget, type WebGPURenderer } from 'three/webgpu';
import { Holdings } from '../device/pool.ts';
import type { Level } from '../device/quality.ts';
import { required } from '../device/support.ts';

const BLOOM_STRENGTH = 0.22;
const BLOOM_RADIUS = 0.55;
/** In linear light: above sunlit white, so that only flames and glints glow. */
const BLOOM_THRESHOLD = 1.2;
/** Keeps one blinding pixel from flooding its surroundings. */
const MAX_BLOOM_INPUT = 8;

interface Stock {
  samples: number;
  bloom: boolean;
  target: RenderTarget;
  /** One pixel of the same format, so that what is compiled for it serves the target. */
  scratch: RenderTarget;
  pipeline: RenderPipeline;
}

/** The picture in linear light, and its way to the canvas: multisampling, bloom and tone mapping. */
export class PostProcess {
  private stock: Stock | null = null;
  private readonly holdings = new Holdings();

  constructor(private readonly renderer: WebGPURenderer) {
    renderer.toneMapping = ACESFilmicToneMapping;
  }

  configure(width: number, height: number, level: Level): void {
    if (this.stock?.samples !== level.samples || this.stock.bloom !== level.bloom) {
      this.holdings.release();
      this.stock = this.createStock(level);
    }
    this.stock.target.setSize(width, height);
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
  }

  expose(exposure: number, render: () => void): void {
    const { target, pipeline } = required(this.stock, 'the postProcess');
    this.into(target, render);
    this.renderer.toneMappingExposure = exposure;
    pipeline.render();
  }

  rehearse<T>(render: () => T): T {
    return this.into(required(this.stock, 'the postProcess').scratch, render);
  }

  dispose(): void {
    this.holdings.release();
  }

  private into<T>(target: RenderTarget, render: () => T): T {
    this.renderer.setRenderTarget(target);
    // The canvas needs no depth, but compileAsync goes by this flag even for a target that has it.
    this.renderer.depth = true;
    try {
      return render();
    } finally {
      this.renderer.depth = false;
      this.renderer.setRenderTarget(null);
    }
  }

  private createStock(level: Level): Stock {
    const { samples } = level;
    const createTarget = (): RenderTarget =>
      this.holdings.own(new RenderTarget(1, 1, { type: HalfFloatType, samples }));
    const target = createTarget();
    const picture = texture(target.texture);
    const glow = level.bloom
      ? this.holdings.own(bloom(picture.min(MAX_BLOOM_INPUT), BLOOM_STRENGTH, BLOOM_RADIUS, BLOOM_THRESHOLD))
      : null;
    const light = glow ? picture.rgb.add(glow.rgb) : picture.rgb;
    const pipeline = this.holdings.own(new RenderPipeline(this.renderer, vec4(light, 1)));
    return { samples, bloom: level.bloom, target, scratch: createTarget(), pipeline };
  }
}
