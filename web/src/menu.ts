// The header: levels, files and links.

import { type Level as BuiltIn, maze } from "gridleap/levels";
import type { Board } from "./board";
import { emptyLevel, type Level, levelFromText, levelToText } from "./level";
import { readLink, writeLink } from "./link";
import { attempt, download, element, sentence, tell, write } from "./page";
import type { Playback } from "./playback";

const chooser = element<HTMLSelectElement>("#level");
/** The entry of the chooser that each level came from. */
const origins = new WeakMap<Level, string>();

export function builtInLevel({ name, text }: BuiltIn): Level {
  const level = levelFromText(name, text);
  origins.set(level, name);
  return level;
}

export function showLevelName(level: Level): void {
  write(element("#own-level"), level.name);
  chooser.value = origins.get(level) ?? "";
}

export async function followLink(board: Board): Promise<void> {
  if (!location.hash) return;
  const { level, settings } = await readLink(location.hash);
  board.replace(level, settings);
}

export function attachMenu(board: Board, playback: Playback, builtIns: BuiltIn[]): void {
  const click = (id: string, action: () => unknown): void =>
    element(id).addEventListener("click", () => attempt(action));
  const fileName = (extension: string): string => `${board.level.name.replace(/\.\w+$/, "")}.${extension}`;

  async function choose(entry: string): Promise<void> {
    const [kind, width, height] = entry.split(" ");
    const builtIn = builtIns.find(({ name }) => name === entry);
    const level = builtIn
      ? builtInLevel(builtIn)
      : kind === "maze"
        ? levelFromText("maze", await maze(+width, +height, Math.floor(Math.random() * 2 ** 32)))
        : emptyLevel(+width, +height);
    origins.set(level, entry);
    board.replace(level);
    if (builtIn) tell(`${builtIn.about}.`);
  }

  async function open(files: File[]): Promise<void> {
    if (!files.length) return;
    const opened = await (await import("./open-file")).openFiles(files);
    if (!opened) return;
    board.replace(opened.level, { ...board.settings, shape: opened.shape });
    tell([`Opened ${opened.level.name}`, ...opened.notes.map(sentence), ""].join(". "));
  }

  element("#built-in").append(...builtIns.map(({ name }) => new Option(sentence(name), name)));
  chooser.onchange = () => attempt(() => choose(chooser.value));
  click("#maze", () => choose(chooser.value.startsWith("maze") ? chooser.value : "maze 41 27"));

  const picker = element<HTMLInputElement>("#file");
  click("#open", () => picker.click());
  picker.onchange = () => {
    attempt(() => open([...(picker.files ?? [])]));
    picker.value = "";
  };
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") attempt(() => open([...event.dataTransfer!.files]));
    });
  }

  click("#save", () => {
    const { text, exact } = levelToText(board.level);
    download(fileName("txt"), text, "text/plain");
    if (!exact) tell("Text holds only costs from 1 to 9, and nothing under the start or goal, so some cells differ.");
  });
  click("#wav", async () => download(fileName("wav"), (await playback.song()).toWav(), "audio/wav"));
  click("#share", async () => {
    history.replaceState(null, "", await writeLink(board.level, board.settings));
    tell("The link is in the address bar.");
    await navigator.clipboard?.writeText(location.href).then(
      () => tell("Link copied."),
      () => undefined,
    );
  });
  addEventListener("hashchange", () => attempt(() => followLink(board)));
}
