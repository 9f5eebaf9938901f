import {
  ArrowUpFromLine,
  Box,
  Boxes,
  ChevronsRight,
  Circle,
  Component,
  Cone,
  Cylinder,
  DoorOpen,
  FileCode,
  Folder,
  Gem,
  type IconNode,
  Image,
  Lightbulb,
  MapPin,
  Mic,
  Mountain,
  MoveVertical,
  Music,
  Orbit,
  Package,
  Shapes,
  Signpost,
  Sparkles,
  Stamp,
  ToggleRight,
  Type,
  User,
  Volume2,
  WavesLadder,
  Zap,
} from 'lucide';
import type { JsonObject } from '../world/json.ts';
import type { Kind } from '../world/world.ts';

/** Of all but the world and objects. */
export const KIND_ICONS = {
  model: Shapes,
  image: Image,
  sound: Volume2,
  heightmap: Mountain,
  script: FileCode,
  item: Gem,
  prefab: Component,
  place: MapPin,
  template: Stamp,
} satisfies Partial<Record<Kind, IconNode>>;

const SHAPES: Record<string, IconNode> = { box: Box, sphere: Circle, cylinder: Cylinder, cone: Cone };

/** The first key that an object has says most about it. */
const BY_KEY: Record<string, IconNode> = {
  prefab: Component,
  terrain: Mountain,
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
  text: Type,
  poster: Image,
  particles: Sparkles,
  music: Music,
  voice: Mic,
  light: Lightbulb,
  sound: Volume2,
  model: Shapes,
  parts: Boxes,
};

export function objectIcon(object: JsonObject): IconNode {
  const key = Object.keys(BY_KEY).find((name) => object[name] !== undefined);
  return (key === undefined ? SHAPES[String(object.shape)] : BY_KEY[key]) ?? (object.script ? FileCode : Folder);
}
