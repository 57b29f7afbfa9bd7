import * as v from 'valibot';
import { parseJson } from '../../../common/json.js';
import { isKey, type Key } from '../../../inputs/keys.js';
import { MAX_TICK, STICK_SIDES, STICK_STEPS } from '../../../inputs/row.js';
import type { DeviceEvent } from '../../play/display.js';
import { MAX_LEVEL } from '../../play/menu/page.js';

const whole = (limit: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(-limit), v.maxValue(limit));
const padNumber = v.pipe(whole(1000), v.minValue(0));

const PageEvent = v.variant('type', [
  v.object({
    type: v.literal('key'),
    key: v.custom<Key>((key) => isKey(String(key))),
    down: v.boolean(),
    pad: v.optional(padNumber),
    touch: v.optional(v.boolean()),
  }),
  v.object({ type: v.literal('point'), x: whole(1e6), y: whole(1e6) }),
  v.object({
    type: v.literal('stick'),
    pad: padNumber,
    side: v.picklist(STICK_SIDES),
    x: whole(STICK_STEPS),
    y: whole(STICK_STEPS),
  }),
  v.object({ type: v.literal('device'), device: v.picklist(['keyboard', 'pad', 'touch']) }),
  v.object({ type: v.literal('text'), text: v.string() }),
  v.object({ type: v.literal('control'), name: v.string(), down: v.boolean() }),
  v.object({ type: v.literal('seek'), tick: v.pipe(whole(MAX_TICK), v.minValue(0)) }),
  v.object({ type: v.literal('away'), away: v.boolean() }),
  v.object({ type: v.literal('blur') }),
  v.object({ type: v.literal('drawn') }),
  v.object({ type: v.literal('file'), name: v.string(), text: v.optional(v.string()) }),
  v.object({
    type: v.literal('menu'),
    entry: whole(1000),
    action: v.union([v.picklist(['point', 'choose']), v.pipe(whole(MAX_LEVEL), v.minValue(0))]),
  }),
]);

/** What the page sends the server, as JSON: a DeviceEvent, a file that the player has picked, or that it has drawn a frame. */
export type TabEvent =
  DeviceEvent | { readonly type: 'drawn' } | { readonly type: 'file'; readonly name: string; readonly text?: string };

/** Any other message gives undefined. */
export function eventOf(text: string): TabEvent | undefined {
  return parseJson(PageEvent, text);
}
