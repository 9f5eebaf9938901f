export type Point = [x: number, y: number, z: number];

export interface LoopingSound {
  /** Stays the same across frames and revisions. */
  id: number;
  /** The name of its sound. */
  kind: string;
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
  /** The name of its sound; empty for a plain one. */
  surface: string;
}

export interface Music {
  /** Empty for silence. */
  sound: string;
  volume: number;
  /** Seconds. */
  fade: number;
}

/** One of the world's sound files. */
export interface Recording {
  id: string;
  /** Its SHA-256. */
  file: string;
  bytes: number;
  /** Its media type, after "audio/". */
  type: string;
  /** It is too long to hold. */
  streamed: boolean;
  /** Seconds at which each of several noises begins, such as the steps of a walk. */
  takes: number[];
}

/** What can be heard from the camera. */
export interface Soundscape {
  /** `forward` is level and of unit length, and +Y is up. */
  listener: { position: Point; forward: Point };
  music: Music;
  /** Nearest first. */
  loops: LoopingSound[];
  /** The feet that came down in one frame. */
  footsteps: Footstep[];
  /** Of the markers that cues have just passed. */
  effects: { sound: string; position: Point }[];
}
