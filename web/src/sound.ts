import { Player, SAMPLE_RATE } from "gridleap/music";

const CHUNK_FRAMES = 1024;
/** Enough samples wait in the device to cover a slow frame. */
const LEAD_SECONDS = 0.15;

/** Feeds the library's samples to Web Audio. Make it only after a click: browsers demand that. */
export class Sound {
  readonly #context = new AudioContext({ sampleRate: SAMPLE_RATE });
  #player: Player | undefined;
  /** The frame of the context's clock up to which samples have been handed over. */
  #fedUntil = 0;
  #feedUntil = 0;
  #timer = 0;

  /** Tells the player something, then plays what it makes for this many seconds. */
  direct(instruction: (player: Player) => void, seconds: number): void {
    void this.#context.resume();
    instruction((this.#player ??= new Player()));
    this.#feedUntil = this.#context.currentTime + seconds;
    this.#feed(this.#player);
  }

  hush(): void {
    if (this.#player) this.direct((player) => player.stop(), 0.5);
  }

  #feed(player: Player): void {
    const now = this.#context.currentTime;
    if (this.#fedUntil < now * SAMPLE_RATE) this.#fedUntil = Math.ceil((now + 0.02) * SAMPLE_RATE);
    for (; this.#fedUntil < (now + LEAD_SECONDS) * SAMPLE_RATE; this.#fedUntil += CHUNK_FRAMES) {
      const buffer = this.#context.createBuffer(2, CHUNK_FRAMES, SAMPLE_RATE);
      player.fill(buffer.getChannelData(0), buffer.getChannelData(1));
      const source = new AudioBufferSourceNode(this.#context, { buffer });
      source.connect(this.#context.destination);
      source.start(this.#fedUntil / SAMPLE_RATE);
    }
    clearTimeout(this.#timer);
    if (now < this.#feedUntil) this.#timer = setTimeout(() => this.#feed(player), 25);
  }
}
