import { elementById, mount } from '../common/mount.ts';
import { listenToOrbit } from './orbit.ts';
import { Panel } from './panel.tsx';
import { Showcase } from './showcase.ts';

const stage = elementById('stage');
const showcase = new Showcase();
mount(<Panel showcase={showcase} />);
await showcase.open(stage, new URLSearchParams(location.search));
listenToOrbit(stage, (look) => showcase.look(look));
