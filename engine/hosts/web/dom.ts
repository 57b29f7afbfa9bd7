export function element<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector<T>(selector)!;
}

/** Text only ever goes into the page as text. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function addButton(parent: HTMLElement, label: string): HTMLButtonElement {
  const button = parent.appendChild(
    Object.assign(document.createElement('button'), { textContent: label, tabIndex: -1 }),
  );
  // A button that took the focus would be pressed again by the game's space key.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  return button;
}

/** Calls `touched` with each event while a finger or the mouse is down on the target, and with undefined when it lets go. */
export function whileTouched(target: HTMLElement, touched: (event: PointerEvent | undefined) => void): void {
  target.addEventListener('pointerdown', (event) => {
    target.setPointerCapture(event.pointerId);
    touched(event);
  });
  target.addEventListener('pointermove', (event) => target.hasPointerCapture(event.pointerId) && touched(event));
  for (const end of ['pointerup', 'pointercancel']) target.addEventListener(end, () => touched(undefined));
  target.addEventListener('contextmenu', (event) => event.preventDefault());
}

export function download(name: string, content: Blob): void {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
