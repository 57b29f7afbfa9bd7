import type { Cartridge, Program } from '../modules/program.js';
import type { Serializer } from '../values/serializers.js';
import { Names } from './names.js';
import { type Directory, outsidePrototypes, outsideValues } from './outside.js';
import { Sites } from './sites.js';

/** Everything that a checkpoint of one run can refer to by name. */
export interface Vocabulary {
  readonly program: Program;
  readonly names: Names;
  readonly sites: Sites;
  readonly outside: Directory;
  readonly prototypes: Directory;
  readonly serializers: readonly Serializer[];
}

export type RunObjects = readonly (readonly [name: string, object: object])[];

const ofPrograms = new WeakMap<Program, Pick<Vocabulary, 'names' | 'sites'>>();

export function vocabularyOf(program: Program, cartridge: Cartridge, ofRun: RunObjects): Vocabulary {
  if (!ofPrograms.has(program)) {
    ofPrograms.set(program, { names: new Names(program, cartridge), sites: new Sites(program.survey.sites) });
  }
  const [outside, prototypes] = [outsideValues(ofRun), outsidePrototypes()];
  return { program, ...ofPrograms.get(program)!, outside, prototypes, serializers: cartridge.serializers };
}
