// The form is the one record of the settings' defaults, and of the values that they may take.

import { element } from "./page";
import { relevance, type Settings } from "./settings";

type Control = (HTMLInputElement | HTMLSelectElement) & { name: keyof Settings };

const form = element<HTMLFormElement>("#settings");
const controls = [...form.elements].filter((control) => control.hasAttribute("name")) as Control[];
const algorithms = [...element<HTMLSelectElement>("[name=algorithm]").options];
element("[name=rival]").append(...algorithms.map((option) => new Option(option.text, option.value)));

export const DEFAULTS = Object.fromEntries(controls.map(({ name, value }) => [name, value])) as unknown as Settings;

/** Only valid values become settings. A control that is left invalid goes back to the last one. */
export function attachForm(board: { settings: Settings; configure(change: Partial<Settings>): void }): void {
  for (const control of controls) {
    control.oninput = () => control.checkValidity() && board.configure({ [control.name]: control.value });
    control.onblur = () => showSettings(board.settings);
  }
  form.onsubmit = (event) => event.preventDefault();
}

/** Fills in the form, and leaves showing only the controls that apply. */
export function showSettings(settings: Settings): void {
  const applies = relevance(settings);
  for (const control of controls) {
    if (control.value !== settings[control.name]) control.value = settings[control.name];
    control.disabled = applies[control.name] === false;
  }
  Object.assign(document.body.dataset, { show: settings.show, shape: settings.shape });
}

/** The settings among the entries of a link, a file or storage. */
export function parseSettings(given: Partial<Record<string, string>>): Partial<Settings> {
  // 0.1.0 put a budget that had been cleared into its links.
  const named = controls.filter(({ name, type }) => given[name] !== undefined && (given[name] || type !== "number"));
  const entries = named.map((control) => {
    const [probe, value] = [control.cloneNode(true) as Control, given[control.name]];
    Object.assign(probe, { value, disabled: false });
    if (probe.value !== value || !probe.checkValidity()) throw new Error(`its ${control.name} cannot be “${value}”`);
    return [control.name, value];
  });
  return Object.fromEntries(entries) as Partial<Settings>;
}

/** What the form calls an algorithm or a thing to show. */
export function nameOf(value: string): string {
  return element<HTMLOptionElement>(`option[value=${value}]`, form).text;
}
