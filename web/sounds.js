// A small synthesised sound for each thing that happens.

/**
 * Each of `pitches`, in hertz, sounds for `seconds` in turn, and slides to `bend` times itself.
 * @typedef {{wave: OscillatorType, pitches: number[], seconds: number, bend: number, volume: number}} Tune
 */

/** @type {Tune} */
const LOSS = { wave: "sawtooth", pitches: [330, 247, 165], seconds: 0.12, bend: 0.7, volume: 0.08 };

/** @type {Record<string, Tune | undefined>} */
const TUNES = {
  jump: { wave: "square", pitches: [260], seconds: 0.11, bend: 2, volume: 0.04 },
  landing: { wave: "triangle", pitches: [120], seconds: 0.06, bend: 0.5, volume: 0.12 },
  dash: { wave: "sawtooth", pitches: [700], seconds: 0.13, bend: 0.25, volume: 0.05 },
  spring: { wave: "sine", pitches: [180], seconds: 0.25, bend: 5, volume: 0.14 },
  swing: { wave: "triangle", pitches: [900], seconds: 0.07, bend: 0.4, volume: 0.08 },
  strike: { wave: "square", pitches: [200], seconds: 0.09, bend: 0.4, volume: 0.07 },
  stomp: { wave: "sine", pitches: [300], seconds: 0.1, bend: 2.2, volume: 0.12 },
  break: { wave: "sawtooth", pitches: [140, 90], seconds: 0.06, bend: 0.5, volume: 0.08 },
  graze: { wave: "sine", pitches: [1760], seconds: 0.06, bend: 1.1, volume: 0.03 },
  pickup: { wave: "square", pitches: [988, 1319], seconds: 0.07, bend: 1, volume: 0.04 },
  checkpoint: { wave: "triangle", pitches: [523, 784, 1047], seconds: 0.08, bend: 1, volume: 0.12 },
  hurt: { wave: "sawtooth", pitches: [300], seconds: 0.18, bend: 0.4, volume: 0.08 },
  won: { wave: "square", pitches: [523, 659, 784, 1047], seconds: 0.11, bend: 1, volume: 0.05 },
  died: LOSS,
  fell: { wave: "sine", pitches: [700], seconds: 0.5, bend: 0.12, volume: 0.14 },
  crushed: LOSS,
};

export class Sounds {
  isOn = true;
  /** @type {AudioContext | undefined} */
  #audio;
  /** When each tune will have ended, so that one which is asked for on every tick does not pile up. */
  #busyUntil = /** @type {Map<Tune, number>} */ (new Map());

  /** Call on a key or a tap: a browser lets sound begin only then. */
  wake() {
    if (!window.AudioContext) return;
    this.#audio ??= new AudioContext();
    this.#audio.resume().catch(() => {});
  }

  /** @param {string} happening */
  play(happening) {
    const audio = this.#audio;
    const tune = TUNES[happening];
    if (!this.isOn || !tune || audio?.state !== "running") return;
    if (audio.currentTime < (this.#busyUntil.get(tune) ?? 0)) return;
    this.#busyUntil.set(tune, audio.currentTime + tune.seconds);
    tune.pitches.forEach((pitch, at) => sound(audio, tune, pitch, audio.currentTime + at * tune.seconds));
  }
}

/**
 * @param {AudioContext} audio
 * @param {Tune} tune
 * @param {number} pitch
 * @param {number} start
 */
function sound(audio, tune, pitch, start) {
  const end = start + tune.seconds;
  const oscillator = new OscillatorNode(audio, { type: tune.wave });
  oscillator.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * tune.bend, end);
  const envelope = new GainNode(audio);
  envelope.gain.setValueAtTime(tune.volume, start).linearRampToValueAtTime(0, end);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(end);
}
