// Levels, files and links.

import { proxy } from "comlink";
import type { Board } from "./board";
import type { Chores } from "./chores/worker";
import { DEFAULTS, parseSettings } from "./form";
import { cleared, type Level, resized } from "./level";
import { attempt, download, element, tell, write } from "./page";
import type { Playback } from "./playback";
import { ask } from "./question";
import { groundRules, type Settings } from "./settings";
import type { Key, Shelf } from "./shelf";
import { messageOf, sentence } from "./words";
import { employ } from "./workers";

const [chores, failure] = employ<Chores>(
  new Worker(new URL("./chores/worker.ts", import.meta.url), { type: "module" }),
);
const chooser = element<HTMLSelectElement>("#level");
const [width, height] = ["#width", "#height"].map((id) => element<HTMLInputElement>(id));
const exhibits = Promise.race([chores.exhibits(), failure]);

let changes = 0;

export const firstLevel = async (): Promise<Level> => chores.make((await exhibits)[0].name);

/** An edited level no longer stands for its entry, which can then be chosen again. */
export function showLevel(level: Level): void {
  const { name, origin, isEdited } = level;
  write(element("#own-level"), origin ? `${sentence(name)}, edited` : name);
  chooser.value = isEdited ? "" : (origin ?? "");
  [width.valueAsNumber, height.valueAsNumber] = [level.width, level.height];
}

export async function followLink(board: Board): Promise<void> {
  if (!location.hash) return;
  try {
    const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const settings = { ...DEFAULTS, ...parseSettings(given) };
    const level = await chores.readDrawing(given.map ?? "");
    board.open({ ...level, rules: groundRules(settings) }, { ...settings, shape: board.preferences.shape });
  } catch (error) {
    throw new Error(`The link cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}

/** A link in the address bar must not outlive what it describes, or a reload would bring that back. */
export function forgetLink(): void {
  changes++;
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

async function copyLink({ level, settings }: Board): Promise<void> {
  const before = changes;
  const changed = Object.entries(settings).filter(([name, value]) => value !== DEFAULTS[name as keyof Settings]);
  const hash = `#${new URLSearchParams([...changed, ["map", await chores.writeDrawing(level)]])}`;
  if (changes === before) history.replaceState(null, "", hash);
  tell("The link is in the address bar.");
  await navigator.clipboard?.writeText(new URL(hash, location.href).href).then(
    () => tell("Link copied."),
    () => undefined,
  );
}

function listDrawings(drawings: Key[]): void {
  const when = (time: number): string =>
    new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const options = drawings.map((key) => new Option(`${sentence(key[2])}, ${when(key[1])}`, JSON.stringify(key)));
  const [group, chosen] = [element("#drawings"), chooser.value];
  group.replaceChildren(...options);
  group.hidden = !options.length;
  chooser.value = chosen;
}

export async function attachMenu(board: Board, playback: Playback, shelf: Shelf): Promise<void> {
  const builtIns = await exhibits;
  const fileName = (extension: string): string => `${board.level.name.replace(/\.\w+$/, "")}.${extension}`;
  const click = (id: string, action: () => unknown): void =>
    element(id).addEventListener("click", () => attempt(action));

  async function choose(entry: string): Promise<void> {
    const level = entry.startsWith("[") ? await shelf.take(JSON.parse(entry) as Key) : await chores.make(entry);
    if (!level) throw new Error("That drawing is no longer kept.");
    board.replace(level);
    const about = builtIns.find(({ name }) => name === entry)?.about;
    tell(about ? `${about}.` : "");
  }

  async function open(files: File[]): Promise<void> {
    const opened = files.length ? await chores.open(files, proxy(ask)) : undefined;
    if (!opened) return;
    const { level, notes } = opened;
    try {
      level.rules = { shape: "square", ...parseSettings(level.rules) };
    } catch (error) {
      throw new Error(`${level.name} cannot be opened: ${messageOf(error)}.`, { cause: error });
    }
    board.replace(level);
    tell([`Opened ${level.name}`, ...notes.map((note) => sentence(messageOf(note))), ""].join(". "));
  }

  for (const { name, rules } of builtIns)
    element(rules ? "#showcase" : "#built-in").append(new Option(sentence(name), name));
  chooser.onchange = () => attempt(() => choose(chooser.value));
  click("#maze", () => choose(board.level.origin?.startsWith("maze") ? board.level.origin : "maze 41 27"));
  click("#clear", () => board.replace({ ...cleared(board.level), name: "empty" }));
  element("#size").onsubmit = (event) => {
    event.preventDefault();
    attempt(() => board.replace(resized(board.level, width.valueAsNumber, height.valueAsNumber)));
  };
  shelf.onchange = listDrawings;
  void shelf.tidy();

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

  click("#save", async () => download(fileName("txt"), await chores.save(board.level, groundRules(board.settings))));
  click("#wav", async () => download(fileName("wav"), await chores.record(playback.score())));
  click("#share", () => copyLink(board));
  addEventListener("hashchange", () => attempt(() => followLink(board)));
}
