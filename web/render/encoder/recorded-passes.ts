import type { WebGPURenderer } from 'three/webgpu';
import { backendOf, type RenderContext, type RenderObject } from './backend.ts';

interface Pass {
  context: RenderContext;
  /** What the context held. */
  settings: object;
  drawn: RenderObject[];
}

/** Runs passes again, straight on the back end. That is right for as long as their targets and uniforms are the same. */
export class RecordedPasses {
  private readonly passes: Pass[] = [];

  /** Records those that `render` draws. */
  constructor(
    private readonly renderer: WebGPURenderer,
    render: () => void,
  ) {
    const backend = backendOf(renderer);
    const { beginRender, draw } = backend;
    backend.beginRender = (context) => {
      this.passes.push({ context, settings: { ...context }, drawn: [] });
      beginRender.call(backend, context);
    };
    backend.draw = (renderObject, info) => {
      this.passes.at(-1)?.drawn.push(renderObject);
      draw.call(backend, renderObject, info);
    };
    try {
      render();
    } finally {
      Object.assign(backend, { beginRender, draw });
    }
  }

  /** With `draw`, that takes the place of what each pass drew. */
  replay(draw?: (context: RenderContext) => void): void {
    const backend = backendOf(this.renderer);
    for (const { context, settings, drawn } of this.passes) {
      backend.beginRender(Object.assign(context, settings));
      if (draw) draw(context);
      else for (const renderObject of drawn) backend.draw(renderObject, this.renderer.info);
      backend.finishRender(context);
    }
  }
}
