import { expect, test } from 'vitest';
import { allowedCandidate, descriptionSignal, sdpOf } from '../../../../engine/net/direct/signals.js';

const candidate = (address, rest) => `candidate:1 1 udp 99 ${address} 5000 typ ${rest}`;

test.each([
  ['192.0.2.1', 'host generation 0', true, false],
  ['a1-b2.local', 'host', true, false],
  ['2001:db8::1', 'srflx raddr 192.0.2.1 rport 1', true, false],
  ['192.0.2.9', 'relay raddr 192.0.2.1 rport 1', true, true],
  ['192.0.2.1', 'host typ relay', true, false],
  ['a1-b2.local', 'relay', true, false],
  ['example.com', 'relay', false, false],
])('%s of type %s: among friends %s, and among strangers %s', (address, rest, ...allowed) => {
  expect([false, true].map((onlyTurn) => !!allowedCandidate(candidate(address, rest), onlyTurn))).toEqual(allowed);
});

test("a TURN candidate loses the player's own address", () => {
  expect(allowedCandidate(candidate('192.0.2.9', 'relay raddr 192.0.2.1 rport 1'), true)).toBe(
    candidate('192.0.2.9', 'relay raddr 0.0.0.0 rport 0'),
  );
});

test('a description carries no candidate, in either direction', () => {
  const signal = `description user ${'p'.repeat(24)} sha-256 AB:CD`;
  const line = `a=${candidate('192.0.2.1', 'host')}`;
  expect(descriptionSignal(`${sdpOf(signal, 'offer')}${line}\r\n`)).toBe(signal);
  expect(sdpOf(`${signal}\r\n${line}`, 'offer')).toBeUndefined();
});
