/** A summary of any number of samples, in constant space. */
export interface Figure {
  readonly count: number;
  readonly last: number;
  readonly mean: number;
  readonly max: number;
}

/** A run's performance figures. Times are in milliseconds. */
export interface Debug {
  readonly tick: Figure;
  readonly draw: Figure;
  readonly input: Figure;
  readonly rollbacks: number;
  /** In ticks. */
  readonly rollbackDepth: Figure;
  /** Ticks that were run but never shown. */
  readonly skippedFrames: number;
}

class RunningFigure implements Figure {
  count = 0;
  last = 0;
  mean = 0;
  max = 0;

  add(sample: number): void {
    this.last = sample;
    this.mean += (sample - this.mean) / ++this.count;
    this.max = Math.max(this.max, sample);
  }
}

export class DebugFigures implements Debug {
  readonly tick = new RunningFigure();
  readonly draw = new RunningFigure();
  readonly input = new RunningFigure();
  rollbacks = 0;
  readonly rollbackDepth = new RunningFigure();
  skippedFrames = 0;
}
