// Runs the rounds, while players come and go.

import { script } from 'darkwind';
import { receivePlayers } from './crowd.ts';
import { showTip } from './format.ts';
import { sendBack, sendToGrid, sendToLobby, setPace } from './racer.ts';
import { awardPoints } from './records.ts';
import { ballots, beginCountdown, beginLobby, beginRace, beginResults, endWithin, type Referee } from './rounds.ts';
import { finishingRank, hasFinishers } from './standings.ts';
import { playerState, RACING, type Race, type Racer, roomState } from './state.ts';

/** From the first vote, and from the first finish. */
const VOTING_SECONDS = 12;
const LAST_CALL_SECONDS = 30;

/** Nobody is kept waiting for a player who has voted, finished or left. */
function review(self: Referee, room: Race): void {
  if (room.state.phase === 'lobby') {
    const votes = ballots(room).reduce((sum, { voters }) => sum + voters.length, 0);
    if (votes === 0) beginLobby(self, room);
    else if (votes === room.players().length) endWithin(self, room, 1, 'Race starts in');
    else endWithin(self, room, VOTING_SECONDS, 'Race starts in');
  } else if (room.state.phase === 'race') {
    const isOver = room.players({ team: RACING }).length === 0;
    if (isOver) (hasFinishers(room) ? beginResults : beginLobby)(self, room);
    else if (hasFinishers(room)) endWithin(self, room, LAST_CALL_SECONDS, 'Race ends in');
  }
}

/** What rounds.ts asks to have done for each of many players. */
const DUTIES: Record<string, (room: Race, player: Racer) => void> = {
  'line-up': sendToGrid,
  release(room, player) {
    setPace(room, player);
    player.sound('bell');
  },
  score(room, player) {
    const rank = finishingRank(room, player);
    if (rank) return showTip(player.hud, `Cup points: +${awardPoints(room, player, rank)}`);
    if (player.team !== RACING) return;
    player.say('Out of time!');
    player.hud.remove('clock');
  },
  'go-home'(room, player) {
    const step = room.find(`podium-${finishingRank(room, player)}`);
    sendToLobby(room, player, step?.position);
    if (step) player.play('cheer');
  },
};

const AFTER = { lobby: beginCountdown, countdown: beginRace, race: beginResults, results: beginLobby };

export default script({
  state: { deadline: null as number | null },
  roomState,
  playerState,
  on: {
    join({ self, room, player }) {
      room.state.mark ||= 1 + room.random();
      // Another room has other rounds, and another clock.
      if (player.state.mark !== room.state.mark)
        Object.assign(player.state, { mark: room.state.mark, round: 0, dashReadyAt: 0, mayRetireUntil: 0 });
      // One whose connection dropped goes on with its run.
      const { phase, round } = room.state;
      if (player.team === RACING && player.state.round === round && phase === 'race') {
        setPace(room, player);
        sendBack(room, player);
      } else {
        sendToLobby(room, player);
      }
      self.send('review');
    },
    quit({ self }) {
      self.send('review');
    },
    timer({ self, room }) {
      AFTER[room.state.phase](self, room);
    },
    message({ self, room, name, data }) {
      if (name === 'review') review(self, room);
      else for (const player of receivePlayers(self, room, name, data)) DUTIES[name]?.(room, player);
    },
  },
});
