import { createServer, type Server } from 'node:net';

/** The port that a listening server was given. */
export function portOf(server: Server): number {
  const address = server.address();
  if (address === null || typeof address === 'string')
    throw new Error('the server is not listening on a port');
  return address.port;
}

export function isPortFree(host: string, port: number): Promise<boolean> {
  return new Promise((answer) => {
    const probe = createServer().on('error', () => answer(false));
    probe.listen(port, host, () => probe.close(() => answer(true)));
  });
}
