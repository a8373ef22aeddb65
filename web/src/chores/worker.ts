// Making, reading and writing levels and songs, any of which can take longer than a frame.

import { expose, proxy } from "comlink";
import { levels, maze } from "gridleap/levels";
import { emptyLevel, type Level } from "../level";
import { type Score, songOf } from "../song";
import { handOver } from "../workers";
import { levelFromText, levelToText } from "./level-text";
import { readDrawing, writeDrawing } from "./link";
import type { Ask, Opened } from "./open-file";
import { type Exhibit, levelOf, SHOWCASE } from "./showcase";

const exhibits = async (): Promise<Exhibit[]> => [...(await levels()), ...SHOWCASE];

const chores = {
  exhibits,

  /** The level for an entry of the menu. */
  async make(origin: string): Promise<Level> {
    const [kind, width, height] = origin.split(" ");
    const exhibit = (await exhibits()).find(({ name }) => name === origin);
    const level = exhibit
      ? levelOf(exhibit)
      : kind === "maze"
        ? levelFromText("maze", await maze(+width, +height, Math.floor(Math.random() * 2 ** 32)))
        : emptyLevel("empty", +width, +height);
    return handOver({ ...level, origin });
  },

  async open(files: File[], ask: Ask): Promise<Opened | undefined> {
    const { openFiles } = await import("./open-file");
    const opened = await openFiles(files, (question, preview) => ask(question, proxy(preview)));
    return opened && handOver(opened);
  },

  save: (...level: Parameters<typeof levelToText>): Blob => new Blob([levelToText(...level)], { type: "text/plain" }),
  record: async (score: Score): Promise<Blob> => new Blob([(await songOf(score)).toWav()], { type: "audio/wav" }),
  readDrawing: async (text: string): Promise<Level> => handOver(await readDrawing(text)),
  writeDrawing,
};

export type Chores = typeof chores;
expose(chores);
