// What is used here of three.js's back ends, which it does not document. No other folder reaches into them.

import type { BufferAttribute, Material, Mesh, WebGPURenderer } from 'three/webgpu';

export interface BindGroup {
  bindings: {
    groupNode: { shared: boolean };
    isUniformsGroup?: boolean;
    isUniformBuffer?: boolean;
    isSampledTexture?: boolean;
  }[];
}

/** Of the pass under way. Passes to targets of one format share one. */
export type RenderContext = object;

/** What three.js keeps for one mesh in one kind of pass. */
export interface RenderObject {
  object: Mesh;
  material: Material;
  context: RenderContext;
  pipeline: object;
  getBindings(): BindGroup[];
  getIndex(): BufferAttribute | null;
  getAttributes(): { data?: object; offset?: number }[];
  getVertexBuffers(): object[];
}

export interface Backend {
  get<Data>(key: object): Data;
  beginRender(context: RenderContext): void;
  draw(renderObject: RenderObject, info: object): void;
  finishRender(context: RenderContext): void;
}

export function backendOf<Kind extends Backend = Backend>(renderer: WebGPURenderer): Kind {
  return renderer.backend as unknown as Kind;
}

/** The groups of uniforms that it shares with other meshes, which one of them must bring up to date in each pass. */
export function sharedGroupsOf(renderObject: RenderObject): object[] {
  return renderObject.getBindings().filter(({ bindings }) => bindings[0]?.groupNode.shared);
}

/** `draw` gets each mesh that three.js is about to draw, and says whether it has dealt with it. */
export function interceptDraws(renderer: WebGPURenderer, draw: (renderObject: RenderObject) => boolean): void {
  const backend = backendOf(renderer);
  const usual = backend.draw.bind(backend);
  backend.draw = (renderObject, info) => draw(renderObject) || usual(renderObject, info);
}
