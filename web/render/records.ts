// Reads the tables of engine/presentation/frame.fbs in place.

import { ByteBuffer } from 'flatbuffers';
import { Frame, Scene, SoundKind, type Vec3 } from '../generated/dw/view.ts';
import { required } from './device/support.ts';
import type { FrameReport, LoopingSound, NameplateSpot, Point, Soundscape } from './report.ts';

const FORMAT = 1;
export const MATRIX_FLOATS = 16;

const SOUND_KINDS: Record<SoundKind, LoopingSound['kind']> = {
  [SoundKind.Water]: 'water',
  [SoundKind.Fire]: 'fire',
  [SoundKind.Wind]: 'wind',
  [SoundKind.Insects]: 'insects',
  [SoundKind.Hum]: 'hum',
};

export function readScene(bytes: Uint8Array): Scene {
  return Scene.getRootAsScene(new ByteBuffer(bytes));
}

export function readFrame(bytes: Uint8Array): Frame {
  return Frame.getRootAsFrame(new ByteBuffer(bytes));
}

export function checkFormat(record: Scene | Frame): void {
  if (record.format() !== FORMAT) throw new Error(`presentation format ${record.format()} is not format ${FORMAT}`);
}

export function listOf<T>(length: number, at: (index: number) => T | null): T[] {
  return Array.from({ length }, (_, index) => required(at(index), `element ${index}`));
}

function nameplatesOf(frame: Frame): NameplateSpot[] {
  return listOf(frame.nameplatesLength(), (index) => frame.nameplates(index)).map((plate) => ({
    id: plate.id(),
    npc: plate.npc(),
    name: plate.name() ?? '',
    x: plate.x(),
    y: plate.y(),
    distance: plate.distance(),
  }));
}

function pointOf(vector: Vec3 | null): Point {
  const point = required(vector, 'a point');
  return [point.x(), point.y(), point.z()];
}

function soundscapeOf(frame: Frame): Soundscape {
  const listener = required(frame.listener(), 'the listener');
  return {
    listener: { position: pointOf(listener.position()), forward: pointOf(listener.forward()) },
    loops: listOf(frame.loopsLength(), (index) => frame.loops(index)).map((loop) => ({
      id: loop.id(),
      kind: SOUND_KINDS[loop.kind()],
      position: pointOf(loop.position()),
      volume: loop.volume(),
      range: loop.range(),
    })),
    footsteps: listOf(frame.footstepsLength(), (index) => frame.footsteps(index)).map((step) => ({
      position: pointOf(step.position()),
      own: step.own(),
      landing: step.landing(),
      speed: step.speed(),
    })),
  };
}

/** The part of a report that is the same however the frame is drawn. */
export function contentsOf(frame: Frame): Pick<FrameReport, 'generation' | 'census' | 'nameplates' | 'sound'> {
  return {
    generation: frame.generation().toString(),
    census: required(frame.census(), 'the census').unpack(),
    nameplates: nameplatesOf(frame),
    sound: soundscapeOf(frame),
  };
}
