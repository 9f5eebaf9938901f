import { elementById, mount } from '../common/mount.ts';
import { createGame } from './game.ts';
import { App } from './ui/app.tsx';

const room = new URLSearchParams(location.search).get('development') === '1' ? 'development' : 'default';
const game = createGame(room, elementById('stage'));

window.darkwind = { report: game.report, loseDevice: (): void => game.session.loseDevice() };
mount(<App game={game} />);
