// As much of the peers as this folder uses, so that `./dw lint` can check it without installing them. `./dw bench`
// checks it again, against their own types.

declare module '@colyseus/core' {
  export interface Client {
    sessionId: string;
  }
  export class Room {
    state: object;
    patchRate: number | null;
    onCreate?(): void;
    onJoin?(client: Client): void;
    onMessageBytes(type: number, handle: (client: Client, bytes: Uint8Array) => void): void;
    broadcast(type: string, message: unknown, options: { afterNextPatch: boolean }): void;
    setFixedTimestep(step: () => void, ticksPerSecond: number): void;
  }
  export class Server {
    constructor(options: { transport: import('@colyseus/ws-transport').WebSocketTransport; greet: boolean });
    define(name: string, room: new () => Room): void;
    listen(port: number, host: string): Promise<void>;
  }
}

declare module '@colyseus/ws-transport' {
  export class WebSocketTransport {
    constructor(options: { server: import('node:http').Server });
  }
}

declare module '@colyseus/schema' {
  interface Field<Value> {
    value: Value;
  }
  export function schema<Values>(
    fields: { [Key in keyof Values]: Field<Values[Key]> },
    name: string,
  ): new (
    values?: Values,
  ) => Values;
  export const t: {
    boolean(): Field<boolean>;
    string(): Field<string>;
    float32(): Field<number>;
    quantized(range: { min: number; max: number }): Field<number>;
    angle(options: { bits: number }): Field<number>;
    map<Value>(type: new () => Value): Field<Map<string, Value>>;
  };
  export const Encoder: { BUFFER_SIZE: number };
}

declare module '@colyseus/sdk' {
  export interface Room {
    roomId: string;
    state: Partial<Record<string, Map<string, import('./colyseus-contract.ts').Pose>>>;
    serializer: { patch(bytes: Uint8Array, cursor?: { offset: number }): unknown[] };
    onMessage(type: string, handle: () => void): void;
    onLeave(handle: (code: number) => void): void;
    sendBytes(type: number, bytes: Uint8Array): void;
  }
  export class Client {
    constructor(url: string);
    create(name: string): Promise<Room>;
    joinById(id: string): Promise<Room>;
  }
}

declare module '@dimforge/rapier3d-compat' {
  type Vector = import('three').Vector3Like;
  namespace RAPIER {
    function init(): Promise<void>;
    class ColliderDesc {
      static capsule(halfHeight: number, radius: number): ColliderDesc;
      static ball(radius: number): ColliderDesc;
      static cuboid(halfX: number, halfY: number, halfZ: number): ColliderDesc;
      static trimesh(positions: Float32Array, indices: Uint32Array): ColliderDesc;
      setTranslation(x: number, y: number, z: number): ColliderDesc;
      setRotation(rotation: import('three').QuaternionLike): ColliderDesc;
      setMass(kilograms: number): ColliderDesc;
    }
    class RigidBodyDesc {
      static dynamic(): RigidBodyDesc;
      static kinematicPositionBased(): RigidBodyDesc;
      setTranslation(x: number, y: number, z: number): RigidBodyDesc;
      setAngularDamping(damping: number): RigidBodyDesc;
    }
    interface RigidBody {
      translation(): Vector;
      rotation(): import('three').QuaternionLike;
      isSleeping(): boolean;
      setEnabled(isEnabled: boolean): void;
      setTranslation(position: Vector, wakes: boolean): void;
      setLinvel(velocity: Vector, wakes: boolean): void;
      setNextKinematicTranslation(position: Vector): void;
      setNextKinematicRotation(rotation: import('three').QuaternionLike): void;
    }
    interface Collider {
      setTranslation(position: Vector): void;
      setCollisionGroups(groups: number): void;
    }
    interface KinematicCharacterController {
      enableAutostep(maxHeight: number, minWidth: number, onDynamicBodies: boolean): void;
      enableSnapToGround(distance: number): void;
      setMaxSlopeClimbAngle(radians: number): void;
      setApplyImpulsesToDynamicBodies(applies: boolean): void;
      setCharacterMass(kilograms: number): void;
      computeColliderMovement(collider: Collider, wanted: Vector, flags?: number, groups?: number): void;
      computedMovement(): Vector;
      computedGrounded(): boolean;
    }
    class World {
      constructor(gravity: Vector);
      createCollider(description: ColliderDesc, body?: RigidBody): Collider;
      removeCollider(collider: Collider, wakes: boolean): void;
      createRigidBody(description: RigidBodyDesc): RigidBody;
      createCharacterController(gap: number): KinematicCharacterController;
      step(): void;
    }
  }
  export default RAPIER;
}
