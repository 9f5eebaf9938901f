import { elementById, mount } from '../common/mount.ts';
import { createGame } from './game.ts';
import { startOptionsFromQuery } from './options.ts';
import { App } from './ui/app.tsx';

const game = createGame(startOptionsFromQuery(new URLSearchParams(location.search)), elementById('stage'));

window.darkwind = { report: game.report, loseDevice: (): void => game.session.loseDevice() };
mount(<App game={game} />);
