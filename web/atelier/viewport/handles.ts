// Where TransformControls' handles are changed, to be like those of other editors.

import type { TransformControls, TransformControlsGizmo } from 'three/addons/controls/TransformControls.js';
import { Box3, MathUtils, type Mesh, type Object3D, Plane, type Ray, Vector3 } from 'three/webgpu';

/** Of the width that catches the pointer around an arrow, which would hide much of a small view from picking. */
const ARROW_CATCH = 0.4;
/** The sine of the angle between a ring and the line of sight, below which the ring is as good as a line. */
const MIN_RING_OPENING = 0.15;

/** Undefined for a handle that is of more than one axis. */
export function axisOf(handle: string | null): Vector3 | undefined {
  return handle?.length === 1 && handle !== 'E' ? new Vector3().setComponent('XYZ'.indexOf(handle), 1) : undefined;
}

function trim(handles: Object3D, width: number): void {
  for (const handle of [...handles.children] as Mesh[]) {
    const axis = axisOf(handle.name);
    if (!axis) continue;
    if (new Box3().setFromObject(handle).getCenter(new Vector3()).dot(axis) < 0) handles.remove(handle);
    handle.geometry.scale(...new Vector3().setScalar(width).max(axis).toArray());
  }
}

/** Leaves one arrow for each axis, on its positive side. It must come before the controls are first updated. */
export function trimArrows(controls: TransformControls): void {
  const { gizmo, picker } = controls
    .getHelper()
    .getObjectByProperty('type', 'TransformControlsGizmo') as TransformControlsGizmo;
  for (const mode of ['translate', 'scale'] as const) {
    trim(gizmo[mode], 1);
    trim(picker[mode], ARROW_CATCH);
  }
}

/** The degrees around a ring from one line of sight to another; null if it is seen edge on. */
export function degreesAround(centre: Vector3, axis: Vector3, from: Ray, to: Ray): number | null {
  const plane = new Plane().setFromNormalAndCoplanarPoint(axis, centre);
  if (Math.abs(from.direction.dot(axis)) < MIN_RING_OPENING) return null;
  // Past the plane's horizon, only the way that the ray goes is left.
  const radiusTo = (ray: Ray): Vector3 =>
    ray.intersectPlane(plane, new Vector3())?.sub(centre) ?? ray.direction.clone().projectOnPlane(axis);
  const [start, end] = [radiusTo(from), radiusTo(to)];
  return MathUtils.radToDeg(Math.atan2(start.clone().cross(end).dot(axis), start.dot(end)));
}
