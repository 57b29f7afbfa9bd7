export const sounds = {
  choose: 'pulse duty=25 step=35 volume=25 a5',
  give: 'pulse duty=25 step=45 volume=35 d5 a5',
  miss: 'triangle step=70 volume=40 d3',
  start: 'pulse step=70 volume=30 a4 . a4 d5 -',
  scrape: 'noise step=50 volume=14 decay=50 sustain=0 e4',
  plank: 'triangle step=50 volume=45 decay=50 sustain=0 a5>e5',
  clang: 'pulse duty=12 step=220 volume=35 decay=220 sustain=0 g#6',
  thud: 'noise step=180 volume=45 decay=180 sustain=0 c4>c2',
  splash: 'noise step=300 volume=35 decay=300 sustain=0 c5>c7',
  home: 'triangle step=40 volume=30 a5 d6',
  cleared: 'pulse duty=25 step=100 volume=35 d5 f5 a5 b5 - a5 d6 - -',
  lost: 'triangle step=200 volume=60 a3 g3 e3 e3>d2 -',
  won: [
    'pulse duty=25 step=130 volume=35 d5 f#5 a5 - g5 b5 d6 - a5 c#6 e6 c#6 d6 - - -',
    'triangle step=520 volume=50 d3 g3 a3 d3',
  ],
  march: [
    `pulse duty=25 step=200 volume=16 decay=160 sustain=40
      d4 . f4 g4 a4 - f4 a4 | b4 - g4 b4 a4 - . . | c5 . a4 f4 g4 - e4 c4 | e4 g4 f4 e4 d4 - . . |
      d5 . c5 a4 c5 - a4 f4 | g4 b4 d5 b4 a4 - . . | f4 a4 c5 a4 g4 e4 c4 e4 | a4 . e4 . d4 - - .`,
    'triangle step=400 volume=32 decay=350 sustain=30 d2 a2 d3 a2 | g2 d3 d2 a2 | f2 c3 c2 g2 | a2 e2 d2 a2',
    'noise step=200 volume=8 decay=40 sustain=0 c4 . c7 . c4 c4 c7 .',
  ],
};

export type Play = (sound: keyof typeof sounds) => void;
