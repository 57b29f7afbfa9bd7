const RATE = 44_100;

/** The stretches of sound in some samples: when each starts, how much sound it holds, and its pitch to the nearest 20 Hz. */
export function tonesIn(samples) {
  const tones = [];
  samples.forEach((sample, index) => {
    if (sample === 0) return;
    if (!(index - tones.at(-1)?.last < 0.15 * RATE)) tones.push({ first: index, loud: 0, rises: 0, sign: 0 });
    const tone = tones.at(-1);
    tone.rises += Number(sample > 0 && tone.sign <= 0);
    Object.assign(tone, { last: index, loud: tone.loud + 1, sign: Math.sign(sample) });
  });
  const seconds = (count) => Math.round((100 * count) / RATE) / 100;
  return tones.map(({ first, loud, rises }) => ({
    at: seconds(first),
    seconds: seconds(loud),
    hertz: 20 * Math.round((rises * RATE) / loud / 20),
  }));
}
