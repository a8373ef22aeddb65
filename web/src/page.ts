// Small services of the page itself.

import { messageOf, sentence } from "./words";

export function element<E extends Element = HTMLElement>(selector: string, within: ParentNode = document): E {
  const found = within.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Remembers some values, and tells when any of them has changed. */
export function watcher(): (...values: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...values) => {
    const isNew = values.some((value, at) => value !== last[at]);
    last = values;
    return isNew;
  };
}

/** Makes a button offer to pause or to play. */
export function showPlaying(button: Element, isPlaying: boolean): void {
  const label = isPlaying ? "Pause" : "Play";
  if (button.ariaLabel === label) return;
  button.ariaLabel = label;
  element("use", button).setAttribute("href", `#i-${label.toLowerCase()}`);
}

let timer = 0;

/** Shows a message for long enough to read it. */
export function tell(text: string): void {
  const message = element("#message");
  message.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (message.textContent = ""), 3000 + 60 * text.length);
}

/** Runs something that the user asked for, and says why if it fails. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => tell(messageOf(error)));
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Replaces the page with the reason why it cannot go on. */
export function giveUp(error: unknown): void {
  const advice = "It needs WebAssembly and a browser from 2023 or later. Check the connection, and reload the page.";
  write(element("#notice"), `The playground cannot run. ${advice} (${sentence(messageOf(error))})`);
  document.body.dataset.state = "failed";
}
