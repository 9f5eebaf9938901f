import {
  ArrowUpFromLine,
  Box,
  Boxes,
  ChevronsRight,
  Circle,
  Cone,
  Cylinder,
  DoorOpen,
  FileCode,
  Folder,
  Gem,
  type IconNode,
  Lightbulb,
  MoveVertical,
  Orbit,
  Package,
  Shapes,
  Signpost,
  ToggleRight,
  User,
  Volume2,
  WavesLadder,
  Zap,
} from 'lucide';
import type { JsonObject } from '../world/json.ts';

const SHAPES: Record<string, IconNode> = { box: Box, sphere: Circle, cylinder: Cylinder, cone: Cone };

/** The first key that an object has says most about it. */
const BY_KEY: Record<string, IconNode> = {
  platform: MoveVertical,
  door: DoorOpen,
  pickup: Gem,
  prop: Package,
  npc: User,
  trigger: Zap,
  portal: Orbit,
  launch: ArrowUpFromLine,
  conveyor: ChevronsRight,
  ladder: WavesLadder,
  interactions: ToggleRight,
  dialogue: Signpost,
  light: Lightbulb,
  sound: Volume2,
  model: Shapes,
  parts: Boxes,
};

export function objectIcon(object: JsonObject): IconNode {
  const key = Object.keys(BY_KEY).find((name) => object[name] !== undefined);
  return (key === undefined ? SHAPES[String(object.shape)] : BY_KEY[key]) ?? (object.script ? FileCode : Folder);
}
