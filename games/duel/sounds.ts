export const sounds = {
  arrive: 'pulse duty=25 volume=30 step=50 e5 b5',
  leave: 'pulse duty=25 volume=30 step=70 b4 e4',
  ready: 'pulse duty=25 volume=30 step=45 e5 g5 b5 e6',
  beat: 'pulse volume=30 step=110 e4',
  go: 'pulse volume=30 step=300 decay=300 sustain=30 e5',
  shot: 'pulse duty=25 volume=22 step=100 decay=100 sustain=20 a5>a3',
  fan: 'saw volume=25 step=45 a5>a4 g5>g4 e5>e3',
  bounce: 'triangle volume=22 step=35 b5>e6',
  crate: 'noise volume=30 step=110 decay=110 sustain=0 g5>c4',
  hit: ['noise volume=35 step=140 decay=140 sustain=0 c6>c4', 'pulse volume=28 step=140 e4>e2'],
  blast: ['noise volume=50 step=550 decay=550 sustain=0 g4>c1', 'triangle step=300 e3>e1'],
  pickup: 'triangle step=40 g5 b5 d6 g6',
  alarm: 'saw volume=25 step=220 (e4>b4)x4',
  point: 'pulse duty=25 volume=30 step=100 . . . . b4 e5 g#5 b5 - -',
  draw: 'pulse duty=25 volume=30 step=160 . . . g4 f#4 f4 - -',
  victory: [
    'pulse duty=25 volume=30 step=120 e5 . e5 e5 g#5 - e5 g#5 | a5 - f#5 a5 b5 - d#6 - | e6 - - - - -',
    'triangle step=240 e3 b2 e3 g#3 | a3 f#3 b3 b2 | e3 - -',
  ],
  defeat: ['pulse duty=25 volume=30 step=260 b4 a4 g4 f#4 e4 - -', 'triangle step=520 e3 c3 e2 -'],
  parade: [
    `pulse duty=25 volume=16 step=150 decay=200 sustain=50
      e4 - . e4 g4 - b4 - | a4 - g4 a4 b4 - - . | c5 - . c5 b4 - g4 - | f#4 - g4 a4 f#4 - - . |
      e4 - . e4 g4 - b4 - | d5 - b4 d5 e5 - - . | c5 - a4 c5 b4 - f#4 - | e4 - - - . . . .`,
    `triangle volume=35 step=300 release=80
      e2 b2 e2 b2 | d2 a2 g2 d3 | c2 g2 e2 b2 | d2 a2 b1 f#2 | e2 b2 e2 b2 | g2 d3 c2 g2 | a2 e2 b1 b2 | e2 b1 e2 .`,
    'noise volume=10 step=75 decay=50 sustain=0 c6 . . . c7 . c7 c7 c6 . . . c7 . . .',
  ],
  battle: [
    `pulse duty=12 volume=14 step=105 decay=150 sustain=50
      e5 . b4 e5 . g5 f#5 e5 | b4 - - . d5 - e5 . | e5 . c5 e5 . a5 g5 e5 | c5 - - . . . . . |
      f#5 . d5 f#5 . a5 g5 f#5 | d5 - - . e5 - f#5 . | b5 - a5 g5 f#5 - d#5 - | b4 - - - . . . .`,
    'triangle volume=38 step=105 release=30 (e2 e2 e3 e2)x4 (c2 c2 c3 c2)x4 (d2 d2 d3 d2)x4 (b1 b1 b2 b1)x4',
    'noise volume=14 step=105 decay=60 sustain=0 (c3 c8 c6 c8)x3 c3 c3 c6 c6',
  ],
};
