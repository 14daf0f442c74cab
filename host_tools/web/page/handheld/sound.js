/** The buzzer, with a rounder voice than a piezo's. */

const LOUDEST_DUTY = 32768;
const LOUDEST_GAIN = 0.4;
const GLIDE_S = 0.004; // a sudden change would click

export class Sound {
  /** @type {{ context: AudioContext, voice: OscillatorNode, level: GainNode } | undefined} */
  #parts;
  muted = false;

  constructor() {
    // A browser lets sound start only in answer to the player.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake(), true);
  }

  /** @type {(hz: number, duty: number) => void} */
  buzz = (hz, duty) => {
    if (!this.#parts) return;
    const { context, voice, level } = this.#parts;
    const gain = this.muted ? 0 : LOUDEST_GAIN * (duty / LOUDEST_DUTY) ** 0.4;
    if (duty) voice.frequency.setValueAtTime(hz, context.currentTime);
    level.gain.setTargetAtTime(gain, context.currentTime, GLIDE_S);
  };

  sleep() {
    this.buzz(0, 0);
    this.#parts?.context.suspend();
  }

  #wake() {
    if (!this.#parts && globalThis.AudioContext) {
      const context = new AudioContext();
      const voice = new OscillatorNode(context, { type: "triangle" });
      const level = new GainNode(context, { gain: 0 });
      voice.connect(level).connect(context.destination);
      voice.start();
      this.#parts = { context, voice, level };
    }
    // With no loudspeaker this fails, and the game goes on in silence.
    this.#parts?.context.resume().catch(() => {});
  }
}
