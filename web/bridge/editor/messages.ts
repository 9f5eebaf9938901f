// What the viewport and the session's worker say to each other. engine/editor says what each call means.

export type Vector = [number, number, number];
export type Space = 'world' | 'local';
export type Overlay = 'collision' | 'reach' | 'routes';

/** An object's values as the world format states them: in its parent's frame, with the rotation in degrees. */
export interface Placement {
  id: string;
  position: Vector;
  rotation: Vector;
  scale: Vector;
}

/** An object's ancestors, the outermost first, and then the object. Empty for the place itself. */
export type Lineage = Placement[];

/** From the engine's validator. */
export interface Fault {
  /** Such as ["places", 1, "objects", 4, "position"]. */
  path: (string | number)[];
  cause: string;
}

/** What a script that objects can have says of itself. */
export type Declaration = {
  id: string;
  handlers: string[];
  /** Each with its default, as JSON. */
  props: [name: string, json: string][];
  /** The ids of the scripts that it imports, at any depth. */
  imports: string[];
};

/** In CSS pixels from the view's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

export interface Viewpoint {
  position: Vector;
  focus: Vector;
}

export interface ViewCamera extends Viewpoint {
  fov: number;
  near: number;
  far: number;
  size: Pixel;
}

export interface Gesture {
  kind: 'move' | 'rotate' | 'scale';
  space: Space;
  /** Along the gizmo's axes: metres, an axis times the degrees about it, or factors. */
  amount: Vector;
  /** Zero for none. */
  snap: number;
}

export interface Brush {
  /** The id of its object. */
  terrain: string;
  tool: 'raise' | 'lower' | 'smooth' | 'flatten' | 'paint' | 'erase';
  radius: number;
  /** Metres for raising and lowering; otherwise up to 1. */
  strength: number;
  layer: string;
}

/** In bytes, but for the number of textures that are smaller than their images. */
export type DeviceCost = Record<
  | 'modelDownload'
  | 'textureDownload'
  | 'soundDownload'
  | 'textureMemory'
  | 'textureBudget'
  | 'geometryMemory'
  | 'reducedTextures',
  number
>;

export interface Cost {
  phone: DeviceCost;
  desktop: DeviceCost;
  textures: number;
  triangles: number;
}

export interface ListedTraveler {
  id: number;
  name: string;
  coat: number;
  /** Of the feet. */
  position: Vector;
  /** Degrees. */
  yaw: number;
}

/** What a creator asks of a character, to see its graph at work. */
export interface Rehearsal {
  kind: 'traveler' | 'avatar' | 'npc';
  id: string;
  /** In m/s, and degrees to the left of ahead. */
  speed: number;
  direction: number;
  /** One of the facts that transitions ask about, or none. */
  doing: string;
  stance: string;
  attachments: string[];
  cue: string;
  /** Each rise plays the cue, or jumps, once more. */
  cues: number;
  jumps: number;
}

export type RehearsalReport = {
  /** The current one of each layer. */
  states: string[];
  /** What it can be asked for. */
  cues: string[];
  stances: string[];
  center: Vector;
  height: number;
  /** Radians. */
  yaw: number;
};

export interface Marker {
  kind: 'group' | 'light' | 'sound' | 'trigger' | 'portal' | 'hidden' | 'role' | 'script' | 'particles' | 'spawn';
  position: Vector;
  selected: boolean;
}

export interface Pivot {
  position: Vector;
  rotation: [number, number, number, number];
}

/** Six numbers and one 0xRRGGBB for each line. */
export interface LineList {
  ends: Float32Array;
  colors: Uint32Array;
}

/** How the terrain with this key is to look, while the brush is ahead of the draft. */
export interface Relief {
  key: string;
  heights: Float32Array;
  texels: Uint8Array;
}

/** An optional part is absent while it is as in the last picture. */
export interface Picture {
  frame: Uint8Array | null;
  markers: Marker[];
  pivot: Pivot | null;
  rehearsal: RehearsalReport | null;
  overlays?: LineList;
  guides?: LineList;
  /** The corners of the selection's triangles. */
  silhouette?: Float32Array;
  relief?: Relief;
}

/** A call that cannot be answered gives an Error. Every `now` is the page's performance.now(). */
export interface Viewport {
  /** For each large place of the last valid draft: the objects that one with these touched must still list. */
  listedAfter(touched: string[]): [place: string, ids: string[]][];
  /**
   * Takes a draft's JSON, and gives the SHA-256 of each asset to supply or refuse before `show`. With `touched`, it
   * lacks the objects that `listedAfter` has left out.
   */
  read(draft: string, touched: string[] | null): [sha256: string, kind: string][];
  supply(kind: string, sha256: string, cooked: Uint8Array, fileBytes: number): void;
  refuse(kind: string, sha256: string, cause: string): void;
  show(place: string): Fault | null;
  declarations(): Declaration[];
  stage(): Uint8Array | null;
  finishStaging(generation: bigint, uploaded: boolean): boolean;
  activeScene(): Uint8Array | null;
  showTravelers(travelers: ListedTraveler[], now: number): null | Error;
  /** Another character takes another `stage`. */
  rehearse(request: Rehearsal | null, now: number): void;
  /** As a Session's `frame` takes them. */
  setDisplay(quality: number, heightPixels: number): void;
  takePicture(lens: ViewCamera, overlays: Overlay[], space: Space, now: number): Picture | null;
  portrait(kind: string, sha256: string, cooked: Uint8Array): { scene: Uint8Array; frame: Uint8Array } | Error;

  select(ids: string[]): void;
  drag(gesture: Gesture): void;
  cancelDrag(): void;
  drop(): Placement[];
  moveBrush(brush: Brush, lens: ViewCamera, pixel: Pixel, pressed: boolean): void;
  liftBrush(): Vector[];
  putBrushAway(): void;

  cost(): Cost | null;
  /** At a pixel, or within the rectangle from it to `opposite`. */
  pick(lens: ViewCamera, pixel: Pixel, opposite: Pixel | null): string[];
  landing(lens: ViewCamera, pixel: Pixel): Vector;
  footing(lens: ViewCamera, pixel: Pixel): Vector;
  /** With no ids, the place's first view. */
  viewOf(lens: ViewCamera, ids: string[]): Viewpoint;
  baseOf(ids: string[]): Vector | Error;
  placementsUnder(objects: Lineage[], parent: Lineage): Placement[] | Error;
}

/** All that the worker answers. */
export interface Session extends Viewport {
  /** Must have succeeded before a script is supplied. */
  loadSandbox(): null | Error;
}

export interface Call {
  method: keyof Session;
  args: unknown[];
}

/** Calls are answered in order. After a crash, none is. */
export type Answer = { value: unknown } | { crash: string };
