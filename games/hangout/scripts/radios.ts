// Those who take a radio from one rack talk among themselves, wherever they go. Teams work the same way.

import { type Player, script, type WorldObject } from 'darkwind';

const playerState = { hasRadio: false };

type Rack = WorldObject<{ channel: string }, unknown>;

function equip(rack: Rack, player: Player<typeof playerState>, hasRadio: boolean): void {
  player.state.hasRadio = hasRadio;
  player.setVoice(hasRadio ? { channel: rack.props.channel, everywhere: true } : null);
  player.setLook({ label: hasRadio ? 'on the radio' : null });
  rack.setLook({ prompt: hasRadio ? 'Put the radio back' : null }, player);
  if (hasRadio) player.hud.set('radio-note', { at: 'top-left', text: 'Only those with a radio hear you' });
  else player.hud.remove('radio-note');
}

export default script({
  props: { channel: 'radio' },
  playerState,
  prompt: 'Take a radio',
  on: {
    use: ({ self, player }) => equip(self, player, !player.state.hasRadio),
    // Nobody should come back and wonder why they are not heard.
    join: ({ self, player }) => equip(self, player, false),
  },
});
