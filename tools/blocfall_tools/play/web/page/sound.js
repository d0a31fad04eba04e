// The piezo: one square wave. A browser allows no sound before the first press.

const VOLUME = 0.04; // a square wave is harsh
let context, oscillator, gain;
let tone = [0];
let muted = false;

export function wakeSound() {
  if (!globalThis.AudioContext) return;
  if (!context) {
    context = new AudioContext();
    oscillator = new OscillatorNode(context, { type: "square" });
    gain = new GainNode(context, { gain: 0 });
    oscillator.connect(gain).connect(context.destination);
    oscillator.start();
    sound(...tone);
  }
  if (context.state !== "running") context.resume();
}

export function mute(on) {
  muted = on;
  sound(...tone);
}

// Keep up this tone until the next, at a level from 0 to 1. 0 Hz is silence.
export function sound(hz, level) {
  tone = [hz, level];
  if (!context) return;
  if (hz) oscillator.frequency.setValueAtTime(hz, context.currentTime);
  gain.gain.setTargetAtTime(hz && !muted ? VOLUME * level : 0, context.currentTime, 0.002);
}
