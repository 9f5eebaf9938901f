import { identifyVisitor } from '../common/account/visitor.ts';
import { messageOf } from '../common/api.ts';
import { mount } from '../common/mount.ts';
import { App, Unreachable } from './app.tsx';
import { Desk } from './desk.ts';

mount(
  await identifyVisitor().then(
    (visitor) => <App desk={new Desk(visitor)} />,
    (error: unknown) => <Unreachable reason={messageOf(error)} />,
  ),
);
