// A sound or a buzz when it becomes your move. Each browser keeps its own choice.

let audio;

export const isOn = (way) => localStorage.getItem(`fracas ${way}`) === "on";
export const turn = (way, on) => localStorage.setItem(`fracas ${way}`, on ? "on" : "off");

// A browser allows sound only once its page has been touched.
addEventListener("pointerup", () => isOn("sound") && (audio ??= new AudioContext()).resume());

export function chime() {
  if (isOn("buzz")) navigator.vibrate?.([120, 80, 120]);
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  if (audio.state !== "running" && !navigator.userActivation?.isActive) return;
  [660, 880].forEach((frequency, place) => {
    const at = audio.currentTime + place * 0.14;
    const [tone, gain] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    gain.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  });
}
