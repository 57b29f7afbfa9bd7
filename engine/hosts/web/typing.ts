import type { Send } from '../../play/display.js';
import { create } from './dom.js';

/** The field always keeps one character, so that a phone's Backspace has something to delete. */
const FILLER = ' ';

/**
 * A hidden field that sends what is typed into it. Dead keys, input methods and a phone's keyboard give their text only
 * to a field. With `showsDrafts`, a word is sent while it is still being composed, as a phone does with every word.
 */
export function createTypingField(send: Send, showsDrafts: () => boolean): HTMLTextAreaElement {
  const field = create('textarea', 'typing');
  Object.assign(field, { value: FILLER, tabIndex: -1, autocapitalize: 'off', spellcheck: false, ariaLabel: 'Type' });
  for (const name of ['autocomplete', 'autocorrect']) field.setAttribute(name, 'off');
  let sent = [FILLER];
  let isComposing = false;
  let wasComposed = false;

  const sendChange = (): void => {
    if (isComposing && !showsDrafts()) return;
    const now = [...field.value];
    let same = 0;
    while (same < sent.length && sent[same] === now[same]) same++;
    const text = '\b'.repeat(sent.length - same) + now.slice(same).join('');
    if (text) send({ type: 'text', text: wasComposed ? withCaret(text) : text });
    wasComposed &&= text === '';
    // Changing the field during a composition would make the input method start again, and repeat its text.
    if (!isComposing) field.value = FILLER;
    sent = [...field.value];
  };

  field.oninput = sendChange;

  field.onfocus = () => field.setSelectionRange(field.value.length, field.value.length);
  for (const type of ['compositionstart', 'compositionend']) {
    field.addEventListener(type, () => {
      isComposing = type === 'compositionstart';
      wasComposed ||= isComposing;
      sendChange();
    });
  }
  return field;
}

/** Linux turns the dead key ^ and a 2 into ². Windows and macOS give ^2, which is what a game can use. */
function withCaret(text: string): string {
  return text.replace(/^[⁰¹²³⁴-⁹]$/, (digit) => `^${digit.normalize('NFKD')}`);
}
