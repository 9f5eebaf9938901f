export type Point = [x: number, y: number, z: number];

export interface LoopingSound {
  /** Stays the same across frames and revisions. */
  id: number;
  kind: 'water' | 'fire' | 'wind' | 'insects' | 'hum';
  position: Point;
  volume: number;
  /** It is silent beyond this many metres. */
  range: number;
}

export interface Footstep {
  position: Point;
  own: boolean;
  /** It ends a jump or a fall. */
  landing: boolean;
  /** In m/s. */
  speed: number;
}

/** What can be heard from the camera. */
export interface Soundscape {
  /** `forward` is level and of unit length, and +Y is up. */
  listener: { position: Point; forward: Point };
  /** Nearest first. */
  loops: LoopingSound[];
  /** The feet that came down since the frame before. */
  footsteps: Footstep[];
}
