// Usage: colyseus-server.ts KIND. Serves the crowd with Colyseus on loopback, and prints its port.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Client, Room, Server } from '@colyseus/core';
import { Encoder, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { SIDE_METRES } from '../crowd/world.ts';
import { BusyRoom } from './colyseus-busy.ts';
import { crowdSolids, floatsOf, type Walker, walk } from './colyseus-common.ts';
import { MOVE, type Pose, ROOM_NAME, type RoomKind, SENDS_PER_SECOND } from './colyseus-contract.ts';
import { RapierMotor, RapierScene } from './rapier-motor.ts';
import { STANDING_HEIGHT, TICKS_PER_SECOND } from './walking.ts';

const kind = process.argv[2] as RoomKind;

// The default holds too few players, and Colyseus asks for it to be raised.
Encoder.BUFFER_SIZE = 256 * 1024;

const metres = () => (kind === 'quantized' ? t.quantized({ min: -SIDE_METRES, max: SIDE_METRES }) : t.float32());
const radians = () => (kind === 'quantized' ? t.angle({ bits: 8 }) : t.float32());
const Player = schema({ x: metres(), y: metres(), z: metres(), yaw: radians() }, 'Player');
const State = schema({ players: t.map(Player) }, 'State');

abstract class CrowdRoom extends Room {
  override state = new State();
  override patchRate = 1000 / SENDS_PER_SECOND;

  protected addPlayer({ sessionId }: Client): Pose {
    const player = new Player({ x: 0, y: STANDING_HEIGHT, z: 0, yaw: 0 });
    this.state.players.set(sessionId, player);
    return player;
  }
}

class RelayRoom extends CrowdRoom {
  override onCreate(): void {
    this.onMessageBytes(MOVE, ({ sessionId }: Client, bytes: Uint8Array) => {
      const player = this.state.players.get(sessionId);
      if (!player) return;
      const float = floatsOf(bytes);
      player.x = float(0);
      player.y = float(1);
      player.z = float(2);
      player.yaw = float(3);
    });
  }

  override onJoin(client: Client): void {
    this.addPlayer(client);
  }
}

class RapierRoom extends CrowdRoom {
  readonly #scene = new RapierScene(crowdSolids());
  readonly #walkers = new Map<string, Walker>();

  override onCreate(): void {
    this.onMessageBytes(MOVE, ({ sessionId }: Client, bytes: Uint8Array) => {
      const walker = this.#walkers.get(sessionId);
      if (walker) walker.heading = floatsOf(bytes)(0);
    });
    this.setFixedTimestep(() => this.#step(), TICKS_PER_SECOND);
  }

  override onJoin(client: Client): void {
    const motor = new RapierMotor(this.#scene, { x: 0, y: STANDING_HEIGHT, z: 0 });
    this.#walkers.set(client.sessionId, { player: this.addPlayer(client), motor, heading: 0 });
  }

  #step(): void {
    for (const walker of this.#walkers.values()) walk(walker);
  }
}

const http = createServer();
const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
server.define(ROOM_NAME, { busy: BusyRoom, rapier: RapierRoom, relay: RelayRoom, quantized: RelayRoom }[kind]);
await server.listen(0, '127.0.0.1');
console.log(`port ${(http.address() as AddressInfo).port}`);
