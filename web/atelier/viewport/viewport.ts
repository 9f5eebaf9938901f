// The atelier's 3D view, as the panels around it see it. It never changes the draft: it reports what the creator did.

import type {
  Brush,
  Cost,
  Declaration,
  Fault,
  Lineage,
  Overlay,
  Placement,
  Rehearsal,
  RehearsalReport,
  Space,
  Vector,
} from '../../bridge/editor/messages.ts';

export type { Brush, Cost, Declaration, Fault, Lineage, Overlay, Placement, Rehearsal, RehearsalReport, Vector };
export type Tool = 'select' | 'move' | 'rotate' | 'scale';
export type CameraMode = 'orbit' | 'fly';

export interface ViewportSettings {
  tool: Tool;
  space: Space;
  /** Shift reverses it during a drag. */
  snapping: boolean;
  /** Metres, degrees and a factor. */
  snap: { move: number; rotate: number; scale: number };
  camera: CameraMode;
  overlays: Overlay[];
  /** While there is one, the left button uses it, and there are no handles. */
  brush: Brush | null;
}

export const FIRST_SETTINGS: ViewportSettings = {
  tool: 'move',
  space: 'world',
  snapping: true,
  snap: { move: 0.25, rotate: 15, scale: 0.1 },
  camera: 'orbit',
  overlays: ['routes'],
  brush: null,
};

export type ViewportEvent =
  /** Answers the `show` that gave this version. While a world has a fault, the last good one stays in view, with no handles. */
  | { type: 'verdict'; world: unknown; version: number; fault: Fault | null }
  /** Comes before each verdict. While a script has a fault, they are as they were before it. */
  | { type: 'declared'; declarations: Declaration[] }
  /** By a click or a dragged rectangle; no ids for a click on nothing. `additive` is for Shift or Ctrl. */
  | { type: 'picked'; ids: string[]; additive: boolean }
  /** A gizmo was let go. */
  | { type: 'placed'; placements: Placement[] }
  /** The brush was let go. Its path is in the terrain's frame. */
  | { type: 'stroked'; brush: Brush; path: Vector[] }
  /** With each picture. Null unless a character is previewed. */
  | { type: 'rehearsed'; report: RehearsalReport | null }
  /** While this is true, W, A, S, D, Q and E fly the camera, and are no shortcuts. */
  | { type: 'flying'; flying: boolean }
  /** Something could not be drawn. The viewport goes on. */
  | { type: 'warning'; reason: string }
  | { type: 'failed'; reason: string };

export interface Viewport {
  /** Validates the whole world, and draws one place of it. Its assets are named by `sha256`. The latest call wins. */
  show(world: unknown, place: string, version: number): void;
  /** The last one leads: local axes are its own, and it is the one that snaps to the grid. */
  select(ids: string[]): void;
  configure(settings: ViewportSettings): void;
  /** Previews a character, or with null stops. */
  rehearse(request: Rehearsal | null): void;
  /** With no ids, it goes back to the place's first view. */
  focus(ids: string[]): void;
  /** The surface under a point of the window, or under the middle of the view; or else a spot in front of the camera. */
  surfaceAt(point?: { x: number; y: number }): Promise<Vector>;
  /** Open ground in the middle of the view, or a little nearer. */
  footing(): Promise<Vector>;
  /** The camera's heading, in degrees. */
  yaw(): number;
  /** Where a new group around these objects would go, in the place. */
  centreOf(ids: string[]): Promise<Vector>;
  /** What keeps these objects as they are under another parent. It goes by these numbers, and not by what is in view. */
  placementsUnder(objects: Lineage[], parent: Lineage): Promise<Placement[]>;
  /** A small picture of an uploaded model, image or heightmap. */
  thumbnail(kind: string, sha256: string): Promise<Blob>;
  /** Of the place in view. */
  cost(): Promise<Cost | null>;
}

export interface ViewportOptions {
  container: HTMLElement;
  /** For fetching the draft's assets, and the room's travelers. */
  editorKey: string;
  /** Where the world's authoring routes are. */
  root: string;
  onEvent: (event: ViewportEvent) => void;
}

export type OpenViewport = (options: ViewportOptions) => Viewport;
