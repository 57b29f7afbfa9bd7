type Tags = HTMLElementTagNameMap;

/** Makes an element. A string among its children goes into the page as text, never as markup. */
export function create<Tag extends keyof Tags>(tag: Tag, className = '', ...children: (Node | string)[]): Tags[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** A button that acts on a click, which is the one event that lets a page go fullscreen or open a file on every device. */
export function button(label: string, onClick?: () => void, className = ''): HTMLButtonElement {
  return Object.assign(create('button', className, label), { type: 'button', onclick: onClick ?? null });
}

/** The button that closes a dialog. A pad's B presses it too. */
export function closeButton(onClick: () => void): HTMLButtonElement {
  return button('close', onClick, 'primary close');
}

/** A button that shows a picture. Its label is for screen readers and tooltips. */
export function iconButton(label: string, className: string, onClick?: () => void): HTMLButtonElement {
  return Object.assign(button('', onClick, `icon ${className}`), { ariaLabel: label, title: label });
}

/** A button that copies a field's text. Unlike the Clipboard API, this works over plain HTTP and in any frame. */
export function copyButton(label: string, field: HTMLInputElement | HTMLTextAreaElement): HTMLButtonElement {
  const copy = button(label, () => {
    field.select();
    setText(copy, document.execCommand('copy') ? 'copied' : 'copy it by hand');
  });
  return copy;
}

/** A field that holds a room's link, and the button that copies it. */
export function linkControls(link: string): [HTMLElement, HTMLElement] {
  const field = Object.assign(create('input', 'link'), { value: link, readOnly: true, ariaLabel: 'Link to this room' });
  field.onfocus = () => field.select();
  return [field, copyButton('copy link', field)];
}

/** Sets an element's text, and hides the element while it has none. */
export function showText(target: HTMLElement, text: string): void {
  setText(target, text);
  setHidden(target, text === '');
}

/** This and `setHidden` are called on every frame, so they touch the page only when something has changed. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent === text) return;
  // A new node would make the browser work out styles again, even in an element that is hidden.
  const { firstChild, lastChild } = target;
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else target.textContent = text;
}

export function setHidden(target: HTMLElement, hidden: boolean): void {
  if (target.hidden !== hidden) target.hidden = hidden;
}

/** Calls `touched` with each event while a finger or the mouse is down on the target, and with undefined when it lets go. */
export function whileTouched(target: HTMLElement, touched: (event: PointerEvent | undefined) => void): void {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    touched(event);
  };
  target.onpointermove = (event) => {
    if (target.hasPointerCapture(event.pointerId)) touched(event);
  };
  target.onpointerup = target.onpointercancel = () => touched(undefined);
  target.oncontextmenu = (event) => event.preventDefault();
}

/** A browser may read a download some time after the click, so its address is kept until the next download. */
let downloadUrl = '';

/** Asks the browser to download a file. A frame may refuse, and a page is not told if it does. */
export function download(name: string, content: Blob): void {
  URL.revokeObjectURL(downloadUrl);
  downloadUrl = URL.createObjectURL(content);
  Object.assign(create('a'), { href: downloadUrl, download: name }).click();
}

export function isInFrame(): boolean {
  return window !== top;
}
