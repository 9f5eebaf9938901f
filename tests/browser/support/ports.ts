import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

/** One on loopback that nothing listens on. No other test is given it while this one runs, even between two servers. */
export async function reservePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  // An accepted socket keeps the kernel from handing the port out, and lets a server bind it too.
  connect(port, '127.0.0.1').unref();
  const [holder] = await once(listener, 'connection');
  holder.unref();
  listener.close();
  return port;
}
