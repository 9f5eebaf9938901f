import { Host } from './host.ts';
import type { ToHost } from './host-messages.ts';

const host = new Host((message) => postMessage(message));
self.onmessage = (event: MessageEvent<ToHost>) => host.receive(event.data);
