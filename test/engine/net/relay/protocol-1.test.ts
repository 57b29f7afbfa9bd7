// The messages here are those of the release that spoke protocol 1. Its pages are still on the web, so do not change them.
import { expect, test } from 'vitest';
import { Match } from '../../../../engine/net/client/match.js';
import { Relay } from '../../../../engine/net/relay/relay.js';
import { brawl, helloOf } from '../../../support/network.js';

const SPEC = '{"seed":"s","settings":{"lives":3},"framerate":60,"actions":["up"],"seats":2,"maxLate":3,"ticks":null}';

const hello = (name, more = '"have":0') =>
  `["hello",{"protocol":1,"room":"r","token":"${'t'.repeat(32)}","game":"g","digest":"d","settings":{},"name":"${name}","secret":"${name.repeat(22)}","spectate":false,${more}}]`;

/** Plays lines of time, sender and message. Returns the relay, and what each sender was sent. */
function converse(lines) {
  let time = 100;
  const relay = new Relay({ now: () => time });
  const [handlers, heard] = [{}, {}];
  for (const [at, who, text] of lines) {
    time = at;
    heard[who] ??= [];
    handlers[who] ??= relay.connect({ backlog: 0, send: (reply) => heard[who].push(reply), close() {} });
    handlers[who].hear(text);
  }
  return { relay, heard };
}

const CREATE = [100, 'ada', hello('ada', `"have":0,"create":${SPEC}`)];

test('clients of protocol 1 get every message exactly as their own relay sent it', () => {
  const { relay, heard } = converse([
    CREATE,
    [100, 'ada', '["ping",7,0]'],
    [100, 'bob', hello('bob')],
    [101, 'bob', '["rows",[31,"tap","up"]]'],
    [101, 'bob', '["ping",8,30]'],
    [101, 'ada', '["ping",9,30]'],
    [101, 'cy', hello('cy', '"have":1')],
    [101, 'di', hello('di').replace('"g"', '"other"')],
    [101, 'ada', '["hash",30,"h0000000000000000"]'],
    [101, 'bob', '["hash",30,"h1111111111111111"]'],
    [101, 'bob', '["bye"]'],
  ]);
  relay.close('stopped.');
  const ending = [
    '["desync",30]',
    '["lobby",["ada",null],1]',
    '["rows",[31,2,"leave",""]]',
    '["closed",30,"stopped."]',
  ];
  expect(heard).toEqual({
    ada: [
      `["welcome",{"seat":1,"resumed":false,"length":0,"spec":${SPEC}}]`,
      '["lobby",["ada",null],0]',
      '["pong",7,100,0,0]',
      '["lobby",["ada","bob"],0]',
      '["start",100.5]',
      '["rows",[0,2,"join",""]]',
      '["rows",[31,2,"tap","up"]]',
      '["pong",9,101,30,0]',
      '["lobby",["ada","bob"],1]',
      ...ending,
    ],
    bob: [
      `["welcome",{"seat":2,"resumed":false,"length":0,"spec":${SPEC}}]`,
      '["lobby",["ada","bob"],0]',
      '["start",100.5]',
      '["rows",[0,2,"join",""]]',
      '["rows",[31,2,"tap","up"]]',
      '["pong",8,101,0,0]',
      '["lobby",["ada","bob"],1]',
      '["desync",30]',
    ],
    cy: [
      `["welcome",{"seat":0,"resumed":false,"length":2,"spec":${SPEC}}]`,
      '["start",100.5]',
      '["lobby",["ada","bob"],1]',
      '["rows",[31,2,"tap","up"]]',
      ...ending,
    ],
    di: ['["refused","the cartridge differs: this room plays \\"g\\", and you have \\"other\\"."]'],
  });
});

test('a late joiner of protocol 1 is present at once, since it never says that it has caught up', () => {
  const { heard } = converse([CREATE, [100, 'ada', '["start"]'], [101.5, 'bob', hello('bob')]]);
  expect(heard.ada.at(-1)).toBe('["rows",[60,2,"join",""]]');
});

test('a duplicated tab of protocol 1 is told to stop, so the two do not throw each other out', () => {
  const { heard } = converse([CREATE, [100, 'copy', hello('ada')]]);
  expect(JSON.parse(heard.ada.at(-1))).toEqual(['refused', expect.stringContaining('newer tab')]);
});

test('a client of protocol 1 is never sent a stick row, and is told why it cannot play', () => {
  const { heard } = converse([
    CREATE,
    [100, 'bob', hello('bob').replace('"protocol":1', '"protocol":2')],
    [101, 'bob', '["rows",[31,"stick","left 3 4"]]'],
    [101, 'cy', hello('cy')],
    [101, 'bob', '["ping",8,30]'],
  ]);
  const refusal = ['refused', expect.stringMatching(/analog stick.*too old/)];
  expect([heard.ada, heard.cy].map((texts) => JSON.parse(texts.at(-1)))).toEqual([refusal, refusal]);
  expect([heard.ada.join().includes('"stick"'), heard.bob.join().includes('[30,1,"leave",""]')]).toEqual([false, true]);
});

test("a relay of protocol 1 refuses today's client, and the player is given its reason", () => {
  const reason = 'the protocol differs: this relay speaks 1, and you speak 2. Use the same release of rcade.';
  const match = new Match(brawl(), { now: () => 0, hello: helloOf() });
  match.receive(`["refused","${reason}"]`);
  expect(match.ending).toEqual({ ok: false, code: 'mismatch', reason });
});
