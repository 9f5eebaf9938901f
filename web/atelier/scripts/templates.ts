// What a new script starts as.

export const OBJECT_SCRIPT = `import { script } from 'darkwind';

export default script({
  // Each object can set these in the inspector.
  props: { greeting: 'Hello' },
  // What each object remembers.
  state: { uses: 0 },
  prompt: 'Use',
  on: {
    use({ self, player }) {
      self.state.uses += 1;
      player.say(\`\${self.props.greeting}, \${player.name}!\`);
      console.log(\`\${self.id}: use \${self.state.uses}\`);
    },
  },
});
`;

export const MANAGER_SCRIPT = `import { script } from 'darkwind';

export default script({
  // The manager can set these in the inspector.
  props: { welcome: 'Welcome' },
  // All scripts share these two.
  roomState: { arrivals: 0 },
  playerState: { visits: 0 },
  on: {
    join({ self, room, player }) {
      room.state.arrivals += 1;
      player.state.visits += 1;
      player.say(\`\${self.props.welcome}, \${player.name}!\`);
      console.log(\`\${player.name} has joined\`);
    },
  },
});
`;
