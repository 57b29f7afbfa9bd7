const LEAD = 'pulse duty=25 volume=20 decay=160 sustain=45';
const BASS = 'triangle volume=38 release=40';
const DRUMS = 'noise volume=10 decay=45 sustain=0';

// biome-ignore format: a line for each half of a tune
export const sounds = {
  jump: 'pulse duty=25 volume=28 step=110 e4>e5',
  carrot: 'pulse volume=24 step=45 a5 decay=130 sustain=0 e6 - -',
  stomp: ['pulse volume=35 step=55 g4>g3 c4>c5', 'noise volume=30 step=80 decay=80 sustain=0 c5'],
  boing: 'triangle volume=65 step=70 g3>c3 c3>c6 - - -',
  flag: 'pulse duty=25 volume=28 step=60 d5 g5 b5 d6 -',
  hurt: ['pulse volume=32 step=110 a5>f5 f5>a2 - - -', 'noise volume=30 step=200 decay=200 sustain=0 c5>c3'],
  cleared: [`${LEAD} volume=32 step=95 g4 b4 d5 g5 . e5 g5 b5 - -`, `${BASS} step=190 g2 b2 c3 g3 -`],
  lost: [`${LEAD} volume=32 step=200 e5 b4 c5 a4 g4 f#4 e4 - -`, `${BASS} step=400 e3 a2 b2 e2 -`],
  won: [
    `${LEAD} volume=32 step=125 d5 g5 b5 g5 e5 a5 c6 a5 | f#5 a5 d6 - c6 a5 g5 - - -`,
    `${BASS} step=250 g2 g3 c3 a2 d3 d2 d3 g2 -`,
  ],

  meadow: [
    `${LEAD} step=140
      g4 . b4 d5 . b4 e5 d5 | b4 . g4 a4 b4 - . . | c5 . e5 g5 . e5 d5 c5 | a4 . f#4 a4 d5 - . . |
      g4 . b4 d5 . b4 g5 f#5 | e5 . b4 d5 e5 - . . | c5 e5 . c5 a4 d5 . f#4 | g4 - d4 . g4 - . .`,
    `${BASS} step=280
      g2 d3 g2 d3 | e2 b2 e2 b2 | c3 g2 c3 g2 | d3 a2 d3 f#2 |
      g2 d3 g2 d3 | e2 b2 e2 b2 | c3 c3 d3 d3 | g2 d3 g2 .`,
    `${DRUMS} step=140 c4 . c7 . c4 c4 c7 .`,
  ],
  cavern: [
    `${LEAD} duty=12 step=170
      e4 . g4 . b4 . a#4 b4 | . . e5 . b4 - . . | c5 . a4 . e4 . f#4 g4 | f#4 - . d#4 b3 - . . |
      e4 . g4 . b4 . d5 e5 | . . g5 . e5 - . . | c5 . e5 . b4 . d#5 . | e5 - - . . . . .`,
    `${BASS} step=340 e2 . e3 b2 | e2 . g2 . | a2 . c3 a2 | b2 . b2 .`,
    'triangle volume=14 decay=90 sustain=0 step=170 (.)x7 b6 (.)x6 e6 .',
  ],
  peaks: [
    `${LEAD} step=125
      d5 - a4 d5 e5 f5 - e5 | d5 - bb4 - f4 - bb4 d5 | c5 - a4 c5 f5 a5 - f5 | g5 - e5 - c5 - . . |
      d5 - a4 d5 f5 a5 - g5 | f5 - d5 - bb4 - d5 f5 | g5 - f5 d5 e5 - c#5 e5 | d5 - - - a4 - . .`,
    `${BASS} step=125
      (d2 d3)x4 | (bb2 f3)x4 | (f2 f3)x4 | (c3 g3)x4 |
      (d2 d3)x4 | (bb2 f3)x4 | (g2 g3)x2 (a2 a3)x2 | (d2 d3)x4`,
    `${DRUMS} step=125 c4 c8 c6 c8`,
  ],
};
