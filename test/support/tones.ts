const RATE = 44_100;

/** Finds the tones in some samples. Each has its start, its seconds of sound, and its pitch to the nearest 20 Hz. */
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

/** Returns the amplitude of one frequency in some samples. */
export function amplitudeAt(samples, hertz, rate = RATE) {
  let [real, imaginary] = [0, 0];
  for (let at = 0; at < samples.length; at++) {
    const windowed = samples[at] * (1 - Math.cos((2 * Math.PI * at) / samples.length));
    real += windowed * Math.cos((2 * Math.PI * hertz * at) / rate);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * at) / rate);
  }
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}

/** Returns the largest difference between two neighbouring samples. A click makes it large. */
export function largestStep(samples) {
  return samples.reduce((largest, sample, at) => Math.max(largest, Math.abs(sample - (samples[at - 1] ?? sample))), 0);
}

/** Returns a sine wave at half of full scale, as a value for a ROM's `sounds`. */
export function sineSamples(hertz, seconds, rate = RATE) {
  const length = Math.round(seconds * rate);
  return { samples: Float32Array.from({ length }, (_, at) => 0.5 * Math.sin((2 * Math.PI * hertz * at) / rate)), rate };
}

/** Returns one channel of samples that come in pairs: 0 is the left, and 1 the right. */
export function channelOf(pairs, side = 0) {
  return Float32Array.from({ length: pairs.length / 2 }, (_, at) => pairs[2 * at + side]);
}

/** A speaker that keeps its left channel in `samples`, with silence wherever its queue was empty. */
export function recordingSpeaker(now) {
  const samples = [];
  return {
    samples,
    get queued() {
      return Math.max(0, samples.length / RATE - now());
    },
    write(pairs) {
      while (samples.length < Math.floor(RATE * now())) samples.push(0);
      for (const sample of channelOf(pairs)) samples.push(sample);
    },
  };
}
