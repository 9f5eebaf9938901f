// Types for three.js's hooks for new kinds of light, which its declarations leave out.

import type { Light, LightingNode, Node, NodeBuilder } from 'three/webgpu';

interface ReflectedLight {
  directDiffuse: Node<'vec3'>;
  directSpecular: Node<'vec3'>;
}

interface DirectLight {
  lightDirection: Node<'vec3'>;
  lightColor: Node<'vec3'>;
  lightNode: LightingNode;
  reflectedLight: ReflectedLight;
}

interface LightingContext {
  irradiance: Node<'vec3'>;
  radiance: Node<'vec3'>;
  reflectedLight: ReflectedLight;
  lightingModel: { direct(light: DirectLight, builder: NodeBuilder): void };
}

export function lightingContextOf(builder: NodeBuilder): LightingContext {
  return (builder as unknown as { context: LightingContext }).context;
}

export function registerLight<T extends Light>(light: new () => T, node: new (light: T) => LightingNode): void {
  (light as unknown as { registerNode(node: unknown): void }).registerNode(node);
}
