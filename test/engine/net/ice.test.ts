import { expect, test } from 'vitest';
import { parseIceServer } from '../../../engine/net/ice.js';

test.each([
  ['stun:example.com', { urls: 'stun:example.com' }],
  [' STUN://[::1]:3478 ', { urls: 'stun:[::1]:3478' }],
  [
    'turns:ada:p@ss/=@example.com:443?transport=tcp',
    { urls: 'turns:example.com:443?transport=tcp', username: 'ada', credential: 'p@ss/=' },
  ],
  [
    'turn:1800000000:ada:secret@example.com',
    { urls: 'turn:example.com', username: '1800000000:ada', credential: 'secret' },
  ],
])('%s is a server', (address, server) => {
  expect(parseIceServer(address)).toEqual(server);
});

test.each([
  ['example.com:3478', /is not an address such as stun:/],
  ['https://example.com/', /is not an address/],
  ['stun:example.com:70000', /is not an address/],
  ['stun:ada:secret@example.com', /takes no user/],
  ['turn:example.com', /needs a user and a password/],
])('%s is refused', (address, reason) => {
  expect(() => parseIceServer(address)).toThrow(reason);
});
