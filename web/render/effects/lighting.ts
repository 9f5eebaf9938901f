// Types for three.js's hooks for new kinds of light, which its declarations leave out.

import { sharedUniformGroup } from 'three/tsl';
import type { Light, LightingNode, Node, NodeBuilder, UniformGroupNode } from 'three/webgpu';

export interface NodeArray<Element> {
  element(index: Node<'int'>): Node<Element>;
}

/** Uniforms that all shaders share, and that are uploaded only after `needsUpdate` has been set. */
export const LIGHT_GROUP: UniformGroupNode = sharedUniformGroup('lights');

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

export function registerLight<T extends Light>(
  light: new (...parameters: never[]) => T,
  node: new (light: T) => LightingNode,
): void {
  (light as unknown as { registerNode(node: unknown): void }).registerNode(node);
}
