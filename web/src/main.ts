import { init } from "gridleap";
import { levels } from "gridleap/levels";
import { Board } from "./board";
import { Camera } from "./camera";
import { short } from "./draw-cells";
import { Editor } from "./editor";
import { contains, indexOf, type Level, WALL, type XY } from "./level";
import { attachMenu, builtInLevel, followLink, showLevelName } from "./menu";
import { attempt, element, write } from "./page";
import { readPalette } from "./palette";
import { Pane } from "./pane";
import { Playback } from "./playback";
import { DEFAULTS, form, readSettings, showSettings, unitSize } from "./settings";
import { type Lane, Solver } from "./solver";

const HINTS = {
  search: "Draw walls, drag S and G, and press play to see and hear the search.",
  range: "The shaded cells can be reached from S within the budget.",
  flow: "From any cell, the arrows lead to G by a cheapest way.",
};

function describe(level: Level, { trace, spread }: Lane, cell: XY): string {
  const index = indexOf(level, cell);
  const [cost, node, reached] = [level.costs[index], trace?.node(index), spread?.costs[index] ?? Infinity];
  const parts = [`Cell ${cell.join(", ")}`, cost === WALL ? "wall" : `costs ${cost}`];
  if (node) parts.push(`F ${short(node.g + node.h)} = G ${short(node.g)} + H ${short(node.h)}`);
  if (node) parts.push(node.isClosed ? "expanded" : "on the frontier");
  if (reached < Infinity) parts.push(`${short(reached)} away`);
  return parts.join(" · ");
}

async function main(): Promise<void> {
  const [builtIns] = await Promise.all([levels(), init()]);
  const board = new Board(builtInLevel(builtIns[0]), DEFAULTS, () => playback.reset());
  const camera = new Camera();
  const solver = new Solver(board);
  const playback: Playback = new Playback(board, solver, redraw);
  const editor = new Editor(board, camera, redraw);
  const panes = [new Pane(), new Pane()];
  let palette = readPalette();
  let shown: Partial<Board> = {};
  let frame = 0;

  function redraw(): void {
    frame ||= requestAnimationFrame(draw);
  }

  function draw(): void {
    frame = 0;
    const { level, settings, revision } = board;
    const isBusy = [solver.advance(editor.isDragging), playback.advance()].includes(true);
    if (shown.level !== level) showLevelName(level);
    if (shown.settings !== settings) showSettings(settings);
    shown = { level, settings };
    panes[1].root.hidden = solver.lanes.length < 2;
    camera.follow(level, settings.shape, panes[0].size);
    const cursor = editor.cursor && contains(level, editor.cursor) ? editor.cursor : undefined;
    const marks = { level, cursor, step: playback.step, unitSize: unitSize(settings) };
    solver.lanes.forEach((lane, at) => panes[at].draw(camera, palette, revision, { ...marks, lane }));
    const pointed = solver.lanes[panes[1].view.matches(":hover") ? 1 : 0];
    write(element("#readout"), cursor ? describe(level, pointed, cursor) : HINTS[settings.show]);
    element<HTMLButtonElement>("#undo").disabled = !board.canUndo;
    element<HTMLButtonElement>("#redo").disabled = !board.canRedo;
    element("main").ariaBusy = String(isBusy);
    if (isBusy) redraw();
  }

  const commands = {
    undo: () => board.undo(),
    redo: () => board.redo(),
    "zoom-in": () => camera.zoomIn(editor.cursor ?? board.level.start),
    "zoom-out": () => camera.move(1 / 1.5),
    "zoom-fit": () => camera.fit(),
  };
  const keys: Record<string, (() => void) | undefined> = {
    "Ctrl z": commands.undo,
    "Ctrl Shift z": commands.redo,
    "Ctrl y": commands.redo,
    "+": commands["zoom-in"],
    "=": commands["zoom-in"],
    "-": commands["zoom-out"],
    "0": commands["zoom-fit"],
    p: () => playback.toggle(),
    ",": () => playback.move(-1),
    ".": () => playback.move(1),
  };
  for (const [id, command] of Object.entries(commands)) element(`#${id}`).onclick = () => (command(), redraw());
  addEventListener("keydown", (event) => {
    const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl Shift " : "Ctrl ") : "";
    const command = keys[held + event.key.toLowerCase()];
    const isTyping = (event.target as Element).matches(`#settings input, dialog *${held ? "" : ", select"}`);
    if (!command || isTyping) return;
    event.preventDefault();
    command();
    redraw();
  });

  for (const pane of panes) editor.attach(pane.view);
  element("#stage").append(...panes.map((pane) => pane.root));
  form.oninput = () => board.configure(readSettings());
  form.onsubmit = (event) => event.preventDefault();
  attachMenu(board, playback, builtIns);
  new ResizeObserver(redraw).observe(panes[0].view);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => ((palette = readPalette()), redraw());
  draw();
  await followLink(board);
}

attempt(main);
