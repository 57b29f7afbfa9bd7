/** A puzzle's stars climb this scale from left to right, so a miss is heard as a gap. */
const STAR_NOTES = ['d5', 'e5', 'f#5', 'a5', 'b5', 'd6', 'e6'];

const chimes = Object.fromEntries(
  STAR_NOTES.map((note, index) => [`star${index}`, `pulse duty=25 step=220 volume=30 decay=220 sustain=0 ${note}`]),
);

export const sounds = {
  ...chimes,
  key: 'noise step=20 volume=14 decay=20 sustain=0 a7',
  launch: 'triangle step=350 volume=40 decay=350 sustain=0 d4>d6',
  mistake: 'pulse step=70 volume=22 d3 . d3',
  hurry: 'pulse duty=12 step=40 volume=20 a5',
  miss: 'saw step=160 volume=25 a3 f3>d3 -',
  round: 'pulse duty=25 step=70 volume=25 a4 d5 f#5 a5 -',
  won: [
    'pulse duty=25 step=120 volume=28 d5 f#5 a5 d6 - b5 - c#6 | d6 - e6 - release=400 f#6 - - - - -',
    'triangle step=240 volume=45 d3 a3 g3 a3 | b3 a3 release=400 d3 - -',
  ],
  lost: [
    'pulse duty=25 step=220 volume=25 f#4 e4 d4 c#4 release=400 b3 - - -',
    'triangle step=440 volume=45 g2 f#2 release=400 b2 -',
  ],
  // The tune rises and falls like a sine wave.
  stargazing: [
    `triangle step=240 volume=26 decay=400 sustain=20
      d4 a4 e5 f#5 a5 f#5 e5 a4 | b3 f#4 c#5 d5 f#5 d5 c#5 f#4 |
      g3 d4 a4 b4 d5 b4 a4 d4 | a3 e4 b4 c#5 e5 c#5 b4 e4`,
    'triangle step=1920 volume=26 attack=80 release=400 d3 b2 g2 a2',
  ],
  thinking: [
    `pulse duty=25 step=190 volume=11 decay=260 sustain=20
      b4 . d5 . f#5 - e5 d5 | . . b4 . d5 - . . | a4 . d5 . f#5 - a5 f#5 | e5 - - . c#5 - . . |
      b4 . d5 . f#5 - b5 a5 | g5 - f#5 . d5 - . . | e5 . g5 . f#5 - e5 d5 | c#5 - - . a#4 - . .`,
    `triangle step=380 volume=32 release=120
      b2 . f#3 b2 | g2 . d3 g2 | d3 . a3 d3 | a2 . e3 a2 | b2 . f#3 b2 | g2 . d3 g2 | e3 . b2 e3 | f#2 . c#3 f#2`,
    'noise step=380 volume=6 decay=30 sustain=0 . c7',
  ],
};
