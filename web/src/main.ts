import { Board } from "./board";
import { Camera } from "./camera";
import { currentCell } from "./draw-marks";
import { Drummer } from "./drummer";
import { Editor } from "./editor";
import { attachForm, DEFAULTS, showSettings } from "./form";
import { contains, type XY } from "./level";
import { attachMenu, firstLevel, followLink, forgetLink, showLevel } from "./menu";
import { element, giveUp, tell, watcher, write } from "./page";
import { readPalette } from "./palette";
import { Pane } from "./pane";
import { Playback } from "./playback";
import { judge, stepOf, stepsOf } from "./race";
import { describeCell, hint } from "./report";
import { Shelf } from "./shelf";
import { loadEngine, Solver } from "./solver";
import { Tools } from "./tools";
import { messageOf } from "./words";

async function main(): Promise<void> {
  const shelf = new Shelf();
  const [kept, first] = await Promise.all([shelf.open(), firstLevel(), loadEngine()]);
  const board = new Board(kept.level ?? first, { ...DEFAULTS, ...kept.preferences });
  const camera = new Camera();
  const solver = new Solver(board);
  const playback = new Playback(board, solver, redraw);
  const drummer = new Drummer(board, solver);
  const tools = new Tools(board, redraw);
  const editor = new Editor(board, camera, tools, redraw);
  const panes = [new Pane(), new Pane()];
  const [levelChanged, settingsChanged, zoomChanged] = [watcher(), watcher(), watcher()];
  let palette = readPalette();
  let [frame, lastStep] = [0, Infinity];

  function redraw(): void {
    if (!document.body.dataset.state) frame ||= requestAnimationFrame(draw);
  }

  /** The lane under the pointer, or else the first. */
  const pointed = () => (panes[1].view.matches(":hover") && solver.lanes[1]) || solver.lanes[0];

  /** The cell that the search or the walk has come to, while it is stepped through. */
  function current(): XY | undefined {
    const step = stepOf(pointed(), solver.lanes, playback.step);
    return step < stepsOf(pointed()) ? currentCell(board.level, pointed(), step) : undefined;
  }

  function aimCamera(isPlaying: boolean): void {
    camera.follow(board.level, board.settings.shape, panes[0].size);
    // A search that plays many steps in a frame leaps about too much to be followed.
    const hasStepped = playback.step !== lastStep && (!isPlaying || playback.step === lastStep + 1);
    const cell = (zoomChanged(camera.scale) || hasStepped) && current();
    if (cell) camera.reveal(cell);
    lastStep = playback.step;
  }

  function draw(): void {
    frame = 0;
    const [{ level, settings }, edits] = [board, board.takeEdits()];
    solver.follow(edits, editor.isDragging);
    const [{ lanes }, isPlaying, isMarching] = [solver, playback.advance(), drummer.advance()];
    if (levelChanged(level, level.isEdited)) showLevel(level);
    if (settingsChanged(settings)) {
      showSettings(settings);
      tools.offer(settings);
    }

    const race = lanes.length > 1 ? judge(lanes) : undefined;
    panes[1].root.hidden = element("#winner").hidden = !race;
    write(element("#winner"), race?.words ?? "");
    aimCamera(isPlaying);
    const cursor = editor.cursor && contains(level, editor.cursor) ? editor.cursor : undefined;
    const marks = { level, settings, cursor, loose: tools.loose, stride: drummer.stride };
    const areWhole = lanes.map((lane, at) => {
      panes[at].root.classList.toggle("wins", lane === race?.winner);
      return panes[at].draw(camera, palette, edits, { ...marks, lane, step: stepOf(lane, lanes, playback.step) });
    });

    write(element("#readout"), cursor ? describeCell(level, pointed(), cursor) : hint(settings, tools.tool));
    element<HTMLButtonElement>("#undo").disabled = !board.canUndo;
    element<HTMLButtonElement>("#redo").disabled = !board.canRedo;
    const isMoving = isPlaying || isMarching || areWhole.includes(false);
    element("main").ariaBusy = String(isMoving || solver.isBusy);
    if (isMoving) redraw();
  }

  const isCrowd = (): boolean => board.settings.show === "crowd";
  const commands = {
    undo: () => board.undo(),
    redo: () => board.redo(),
    "zoom-in": () => camera.zoomIn(current() ?? editor.cursor ?? board.level.start),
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
    p: () => (isCrowd() ? drummer : playback).toggle(),
    ",": () => playback.move(-1),
    ".": () => (isCrowd() ? drummer.step() : playback.move(1)),
  };
  for (const [id, command] of Object.entries(commands)) element(`#${id}`).onclick = () => (command(), redraw());
  addEventListener("keydown", (event) => {
    const held = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl Shift " : "Ctrl ") : "";
    const command = keys[held + event.key.toLowerCase()];
    const isTyping = (event.target as Element).matches(`aside input, dialog *${held ? "" : ", select"}`);
    if (!command || isTyping) return;
    event.preventDefault();
    command();
    redraw();
  });

  board.onchange = solver.onchange = redraw;
  board.oncommit = () => (shelf.keep(board), forgetLink());
  solver.onerror = giveUp;
  for (const pane of panes) editor.attach(pane.view);
  element("#stage").append(...panes.map((pane) => pane.root));
  attachForm(board);
  await attachMenu(board, playback, shelf);
  await followLink(board).catch((error: unknown) => tell(messageOf(error)));
  new ResizeObserver(redraw).observe(panes[0].view);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => ((palette = readPalette()), redraw());
  delete document.body.dataset.state;
  draw();
}

main().catch(giveUp);
