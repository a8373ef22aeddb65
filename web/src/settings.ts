// The form is the one record of the settings, and of the values that they may take.

import type { Algorithm, Corners, Heuristic, Layout, MapOptions, QueryOptions } from "gridleap";
import { element } from "./page";

export interface Settings {
  algorithm: Algorithm;
  rival: Algorithm | "";
  heuristic: Heuristic;
  shape: Layout | "square";
  moves: "4" | "8" | "knight" | "custom";
  offsets: string;
  leap: "yes" | "no";
  corners: Corners;
  size: string;
  show: "search" | "range" | "flow";
  budget: string;
}

type Name = keyof Settings;

export const form = element<HTMLFormElement>("#settings");
const controls = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")];
const algorithms = [...element<HTMLSelectElement>("[name=algorithm]").options];
element("[name=rival]").append(...algorithms.map((option) => new Option(option.text, option.value)));

export function readSettings(): Settings {
  return Object.fromEntries(controls.map(({ name, value }) => [name, value])) as unknown as Settings;
}

export const DEFAULTS = readSettings();

/** Fills in the form, and leaves showing only the controls that apply. */
export function showSettings(settings: Settings): void {
  const applies = relevance(settings);
  for (const control of controls) {
    const name = control.name as Name;
    if (control.value !== settings[name]) control.value = settings[name];
    control.disabled = applies[name] === false;
  }
}

/** Settings from a link. What it leaves out has the default. */
export function parseSettings(given: URLSearchParams): Settings {
  const entries = controls.map((control) => {
    const probe = control.cloneNode(true) as typeof control;
    const value = given.get(control.name) ?? DEFAULTS[control.name as Name];
    Object.assign(probe, { value, disabled: false });
    if (probe.value !== value || !probe.checkValidity()) throw new Error(`its ${control.name} cannot be “${value}”`);
    return [control.name, value];
  });
  return Object.fromEntries(entries) as Settings;
}

export function algorithmName(algorithm: Algorithm): string {
  return algorithms.find((option) => option.value === algorithm)?.text ?? algorithm;
}

export function racers({ algorithm, rival, show }: Settings): Algorithm[] {
  return rival && show === "search" ? [algorithm, rival] : [algorithm];
}

const estimates = (algorithm: Algorithm): boolean => !["dijkstra", "bfs", "dfs"].includes(algorithm);

function relevance(settings: Settings): Partial<Record<Name, boolean>> {
  const { shape, moves, show } = settings;
  const isHex = shape.startsWith("hex");
  const isCustom = !isHex && moves === "custom";
  return {
    rival: show === "search",
    heuristic: racers(settings).some(estimates),
    moves: !isHex,
    offsets: isCustom,
    leap: isCustom,
    corners: !isHex && (moves === "8" || isCustom),
    size: shape === "square",
    budget: show === "range",
  };
}

export function mapOptions(settings: Settings): MapOptions {
  const { shape, moves, offsets, leap, corners } = settings;
  const applies = relevance(settings);
  const rules = { layout: shape === "square" ? undefined : shape, corners: applies.corners ? corners : undefined };
  if (!applies.moves) return rules;
  return moves === "custom" ? { ...rules, offsets: parseOffsets(offsets), leap: leap === "yes" } : { ...rules, moves };
}

function parseOffsets(text: string): number[][] {
  const pair = /([-+]?\d+)\s*,\s*([-+]?\d+)/g;
  const plain = text.replaceAll("−", "-");
  if (/[^\s;,()[\]]/.test(plain.replace(pair, ""))) throw new Error("write offsets as whole numbers: 1,0; 0,1");
  return [...plain.matchAll(pair)].map(([, x, y]) => [Number(x), Number(y)]);
}

export function unitSize(settings: Settings): number {
  return relevance(settings).size ? Number(settings.size) : 1;
}

export function queryOptions(settings: Settings, algorithm: Algorithm): QueryOptions {
  const heuristic = estimates(algorithm) ? settings.heuristic : undefined;
  // The library knows at once that a goal is cut off, but a student should see the search find out.
  return { algorithm, heuristic, unitSize: unitSize(settings), exhaustive: algorithm !== "auto" };
}
