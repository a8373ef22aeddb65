// Small services of the page itself.

export function element<E extends Element = HTMLElement>(selector: string, within: ParentNode = document): E {
  const found = within.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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

export function download(name: string, contents: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export interface Answer {
  value: string;
  label: string;
  checked?: boolean;
}

/** Asks for one answer or for several. Gives undefined if the user cancels. */
export async function ask(
  question: string,
  type: "radio" | "checkbox",
  answers: Answer[],
): Promise<string[] | undefined> {
  const dialog = element<HTMLDialogElement>("#question");
  const rows = answers.map(({ value, label, checked = false }) => {
    const row = document.createElement("label");
    const required = type === "radio";
    row.append(
      Object.assign(document.createElement("input"), { type, name: "answer", value, checked, required }),
      label,
    );
    return row;
  });
  write(element("#asking"), question);
  element("#answers").replaceChildren(...rows);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const chosen = new FormData(element<HTMLFormElement>("form", dialog)).getAll("answer") as string[];
  return dialog.returnValue ? chosen : undefined;
}
