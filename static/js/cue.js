// When the fight waits for this player, the tab's title says so and, if wanted, a chime sounds.

const SETTING = "shirma-chime";
const title = document.title;
const cue = () => document.querySelector("[data-cue]");
const isOn = () => localStorage.getItem(SETTING) === "on";

let audio;
let announced = cue()?.id;

function chime() {
  audio ??= new AudioContext();
  for (const [pitch, delay] of [[660, 0], [880, 0.14]]) {
    const start = audio.currentTime + delay;
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    const tone = new OscillatorNode(audio, { frequency: pitch });
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
  navigator.vibrate?.(120);
}

function update() {
  const wanted = cue() ? `▶ ${cue().dataset.cue} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  if (cue() && cue().id !== announced && isOn()) chime();
  announced = cue()?.id;
  for (const button of document.querySelectorAll("[data-chime]")) button.setAttribute("aria-pressed", isOn());
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-chime]")) {
    localStorage.setItem(SETTING, isOn() ? "off" : "on");
    if (isOn()) chime();
    update();
  }
  // A phone plays sound only from a context that a tap has started.
  if (isOn()) (audio ??= new AudioContext()).resume();
});

for (const name of ["htmx:afterSwap", "live:filled"]) document.addEventListener(name, update);
update();
