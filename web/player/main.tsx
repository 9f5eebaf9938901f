import { elementById, mount } from '../common/mount.ts';
import { createGame } from './game.ts';
import { startOptionsFromQuery } from './options.ts';
import { createScriptApi } from './script-api.ts';
import { App } from './ui/app.tsx';

const game = createGame(startOptionsFromQuery(new URLSearchParams(location.search)), elementById('stage'));

window.darkwind = createScriptApi(game);
mount(<App game={game} />);
