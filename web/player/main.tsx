import { elementById, mount } from '../common/mount.ts';
import { createGame } from './game.ts';
import { keepMemoryThroughLinks } from './links.ts';
import { startOptionsAt } from './options.ts';
import { createScriptApi } from './script-api.ts';
import { App } from './ui/app.tsx';

const game = createGame(startOptionsAt(new URL(location.href)), elementById('stage'));

keepMemoryThroughLinks();
window.darkwind = createScriptApi(game);
mount(<App game={game} />);
