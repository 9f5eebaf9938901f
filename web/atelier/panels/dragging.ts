// Dragging an asset or a prefab from a panel into the view.

import type { ArtKind } from '../world/world.ts';

const DRAG_TYPE = 'application/x-darkwind-art';

type Dragged = [kind: ArtKind | 'prefab', id: string];

export function draggedAs(...dragged: Dragged): { draggable: true; onDragStart: (event: DragEvent) => void } {
  return { draggable: true, onDragStart: (event) => event.dataTransfer?.setData(DRAG_TYPE, JSON.stringify(dragged)) };
}

export const isDragOfOurs = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes(DRAG_TYPE) ?? false;

export function draggedIn({ dataTransfer }: DragEvent): Dragged | null {
  return JSON.parse(dataTransfer?.getData(DRAG_TYPE) || 'null');
}
