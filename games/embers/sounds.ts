const DRUMS = 'noise decay=50 sustain=0';

// The tunes are in A minor, until the ending plays the lullaby again in A major.
const music = {
  lullaby: [
    `triangle step=260 volume=45 decay=700 sustain=30 vibrato=12
     e5 - c5 a4 - b4 | c5 - d5 e5 - - | f5 - e5 d5 - c5 | b4 - - e4 - - |
     e5 - c5 a4 - b4 | c5 - e5 a5 - - | f5 - d5 b4 - g#4 | a4 - - - - .`,
    `sine step=260 volume=35 decay=400 sustain=20
     (a2 e3 a3)x2 (f2 c3 a3)x2 (d3 f3 a3)x2 (e2 b2 g#3)x2 (a2 e3 a3)x2 (f2 c3 a3)x2 d3 f3 a3 e2 b2 g#3 (a2 e3 a3)x2`,
  ],
  cellars: [
    `pulse duty=25 step=115 volume=17 decay=200 sustain=50 vibrato=10
     (a4 - . a4 c5 - e5 - | d5 - c5 - b4 - g4 - | a4 - . a4 c5 - f5 - | e5 - - - - - . . |
      d5 - . d5 f5 - a5 - | g5 - f5 - e5 - c5 - | b4 - . b4 d5 - c5 b4 | g#4 - - - e4 - . .)x2
     duty=50 volume=13
     e5 - - - c5 - a4 - | - - b4 - c5 - d5 - | e5 - - - a5 - - - | g5 - e5 - - - . . |
     f5 - - - e5 - d5 - | - - c5 - d5 - f5 - | e5 - - - b4 - d5 - | e5 - - - - - . . | (. . . . . . . .)x8`,
    `triangle step=115 volume=50 release=30
     (a2 . a2 a3)x2 (g2 . g2 g3)x2 (f2 . f2 f3)x2 (c3 . c3 g2)x2 (d2 . d2 d3)x2 (f2 . f2 f3)x2 (e2 . e2 e3)x4`,
    `${DRUMS} step=115 volume=16 c3 . c8 . c6 . c8 c3 | c3 . c8 . c6 . c8 c8`,
  ],
  wings: [
    `saw step=95 volume=15 decay=150 sustain=50 vibrato=20
     (e5 - c5 a4 - b4 c5 - | bb4 - d5 f5 - e5 d5 - | e5 - c5 a4 - c5 a5 - | g#5 - f5 e5 - d5 b4 -)x2
     (a5 e5 c5 e5)x2 (bb5 f5 d5 f5)x2 (a5 e5 c5 e5)x2 (b5 g#5 e5 g#5)x2 | a5 - - - - - - - | (. . . . . . . .)x3`,
    'triangle step=95 volume=55 release=25 (a2 a2 a3 a2)x2 (bb2 bb2 bb3 bb2)x2 (a2 a2 a3 a2)x2 (e2 e2 e3 g#2)x2',
    `${DRUMS} step=95 volume=20 c3 c8 c6 c8 c3 c3 c6 c8`,
  ],
  morning: [
    `triangle step=220 volume=50 decay=700 sustain=35 vibrato=12
     e5 - c#5 a4 - b4 | c#5 - d5 e5 - - | f#5 - e5 d5 - c#5 | b4 - - e4 - - |
     e5 - c#5 a4 - b4 | c#5 - e5 a5 - - | f#5 - d5 b4 - g#4 | a4 - - - - .`,
    `sine step=220 volume=38 decay=400 sustain=20
     (a2 e3 a3)x2 (f#2 c#3 a3)x2 (d3 f#3 a3)x2 (e2 b2 g#3)x2 (a2 e3 a3)x2 (f#2 c#3 a3)x2 d3 f#3 a3 e2 b2 g#3 (a2 e3 a3)x2`,
  ],
};

export const sounds = {
  ...music,
  blip: 'pulse duty=25 step=35 volume=22 a5',
  voice: 'triangle step=35 volume=35 e4',
  spark: 'pulse duty=12 step=55 volume=13 decay=55 sustain=0 a5>a4',
  dash: 'noise step=160 volume=28 attack=30 decay=130 sustain=0 c5>c8',
  hit: 'noise step=40 volume=22 decay=40 sustain=0 c6',
  pop: ['noise step=140 volume=35 decay=140 sustain=0 c6>c3', 'triangle step=90 volume=50 a4>a5'],
  burn: 'noise step=220 volume=28 decay=220 sustain=0 c4>c2',
  warn: 'sine step=260 volume=25 attack=120 a4>e5',
  spit: 'sine step=90 volume=35 e5>e4',
  thud: 'triangle step=160 volume=80 decay=160 sustain=0 a2>a1',
  hurt: ['saw step=300 volume=40 decay=300 sustain=0 e4>e2', 'noise step=200 volume=45 decay=200 sustain=0 c5>c2'],
  kindle: 'triangle step=60 volume=55 a4 c5 e5 a5 -',
  gift: 'pulse duty=25 step=70 volume=28 a4 e5 a5 c#6 decay=300 sustain=0 e6 - - -',
  roar: ['saw step=800 volume=35 vibrato=150 rate=14 release=400 e3>a1', 'noise step=800 volume=30 release=600 c4>c2'],
  dirge: 'triangle step=240 volume=55 e4 c4 b3 release=500 a3 - -',
};
