import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { listening } from './scratch.js';

export const SIGNING_KEY = `whsec_${Buffer.from('a dummy key of thirty-two bytes!').toString('base64')}`;

/** A webhook receiver on loopback. `answer` gives each request's status and headers. */
export async function startReceiver(certificate?) {
  const receiver = {
    requests: [],
    answer: (_request) => [200],
    events: () => receiver.requests.map(({ body }) => JSON.parse(body)),
  };
  async function receive(request, response) {
    const received = { url: request.url, headers: request.headers, body: await text(request) };
    receiver.requests.push(received);
    const answer = await Promise.resolve(receiver.answer(received));
    if (answer) response.writeHead(...answer).end('what the receiver says');
    else request.socket.destroy();
  }
  const server = certificate ? https.createServer(certificate) : http.createServer();
  const port = await listening(server.on('request', (request, response) => void receive(request, response)));
  return Object.assign(receiver, { port, url: `${certificate ? 'https' : 'http'}://127.0.0.1:${port}/hook` });
}
