// The dialog that asks what a file leaves open.

import { element, write } from "./page";
import { css, readPalette } from "./palette";

export interface Question {
  text: string;
  type: "radio" | "checkbox";
  answers: { value: string; label: string; checked: boolean }[];
}

/** A small picture of the map that some answers would give, in which walls are opaque. */
export type Preview = (chosen: string[]) => Promise<ImageData | undefined>;

const dialog = element<HTMLDialogElement>("#question");
const [all, canvas] = [element<HTMLInputElement>("#all"), element<HTMLCanvasElement>("#preview")];

function show(image: ImageData | undefined): void {
  canvas.style.visibility = image ? "" : "hidden";
  if (!image) return;
  const context = Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d")!;
  const { wall, floor } = readPalette();
  context.putImageData(image, 0, 0);
  for (const [globalCompositeOperation, colour] of [
    ["source-in", wall],
    ["destination-over", floor],
  ] as const) {
    Object.assign(context, { globalCompositeOperation, fillStyle: css(colour) }).fillRect(
      0,
      0,
      image.width,
      image.height,
    );
  }
}

/** Asks for one answer or for several. Gives undefined if the user cancels. */
export async function ask({ text, type, answers }: Question, preview: Preview): Promise<string[] | undefined> {
  const inputs = answers.map(({ value, checked }) =>
    Object.assign(document.createElement("input"), { type, name: "answer", value, checked }),
  );
  const rows = inputs.map((input, at) => {
    const row = document.createElement("label");
    row.append(input, answers[at].label);
    return row;
  });
  const chosen = (): string[] => inputs.filter(({ checked }) => checked).map(({ value }) => value);
  let [previews, changes] = [Promise.resolve(), 0];

  function update(): void {
    const [count, change] = [chosen().length, ++changes];
    Object.assign(all, { checked: count === inputs.length, indeterminate: count > 0 && count < inputs.length });
    // A large file is slow to read, so a choice that has been overtaken gets no picture.
    previews = previews.then(async () => {
      const image = change === changes && (await preview(chosen()));
      if (image !== false && change === changes) show(image);
    });
  }

  write(element("#asking"), text);
  element("#answers").replaceChildren(...rows);
  element("#answers").onchange = update;
  all.onchange = () => (inputs.forEach((input) => (input.checked = all.checked)), update());
  all.parentElement!.hidden = type === "radio";
  show(undefined);
  update();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  changes++;
  return dialog.returnValue ? chosen() : undefined;
}
