import { identifyVisitor } from '../common/account/visitor.ts';
import { messageOf } from '../common/api.ts';
import { Desk } from '../common/moderation/desk.ts';
import { mount } from '../common/mount.ts';
import { App, Unreachable } from './app.tsx';

mount(
  await identifyVisitor().then(
    (visitor) => <App desk={new Desk(visitor)} />,
    (error: unknown) => <Unreachable reason={messageOf(error)} />,
  ),
);
