// The moment being shown: a frame and, during playback, a time between it and the next.

/** A hidden tab gets no animation frames. It resumes where it was, instead of leaping ahead. */
const LONGEST_TICK = 100;

export class Playhead {
  index = 0;
  time = 0;
  speed = 1;
  playing = false;
  #request;

  /** `onChange` gets the number of frames by which a seek moved, or 0. */
  constructor(frames, onChange) {
    this.frames = frames;
    this.last = frames.length - 1;
    this.onChange = onChange;
  }

  get frame() {
    return this.frames[this.index];
  }

  /** Stop at a frame. */
  seek(index) {
    const from = this.index;
    cancelAnimationFrame(this.#request);
    this.playing = false;
    this.index = Math.min(this.last, Math.max(0, index));
    this.time = this.frame.end;
    this.onChange(this.index - from);
  }

  indexAt(time) {
    return this.frames.findLastIndex((frame) => frame.end <= time);
  }

  toggle() {
    if (this.playing) return this.seek(this.index);
    if (this.index === this.last) this.seek(0);
    this.playing = true;
    this.#schedule();
  }

  #schedule(before) {
    this.onChange(0);
    this.#request = requestAnimationFrame((now) => {
      this.time += Math.min(LONGEST_TICK, now - (before ?? now)) * this.speed;
      this.index = this.indexAt(this.time);
      if (this.index === this.last) this.seek(this.last);
      else this.#schedule(now);
    });
  }
}
