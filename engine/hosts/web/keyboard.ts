import { isKey, type Key } from '../../../inputs/keys.js';
import { type Send, TYPED_BY_KEY } from '../../play/display.js';

// biome-ignore format: a table
const SIGNS: Readonly<Record<string, Key>> = {
  Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']', Backslash: '\\', Semicolon: ';', Quote: "'",
  Backquote: '`', Comma: ',', Period: '.', Slash: '/', NumpadEnter: 'enter', ControlLeft: 'ctrl', ControlRight: 'ctrl',
};

export interface KeyboardOptions {
  readonly signal?: AbortSignal;
  /** Keys are heard while the focus is inside it. Default: the window. */
  readonly target?: HTMLElement | Window;
  /** Whether the game or a control uses a key. Default: every key but Ctrl. */
  uses?(key: Key): boolean;
  /** While this field has the focus, characters are left to it, because only a field gets dead keys and composed text. */
  readonly field?: HTMLElement;
}

/** A `code` names a position on the keyboard, whatever the layout. */
function keyOfCode(code: string): Key | undefined {
  const name = SIGNS[code] ?? code.replace(/^(?:Key|Digit|Arrow)|^(Shift|Alt)(?:Left|Right)$/, '$1').toLowerCase();
  return isKey(name) ? name : undefined;
}

export function listenToKeyboard(send: Send, options: KeyboardOptions = {}): void {
  const { signal, target = window, uses = (key) => key !== 'ctrl', field } = options;
  /** By code, because two keys may have one name. */
  const held = new Map<string, Key>();

  const release = (code: string): void => {
    const key = held.get(code);
    held.delete(code);
    if (key && ![...held.values()].includes(key)) send({ type: 'key', key, down: false });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const key = keyOfCode(event.code);
    const isUsed = key !== undefined && uses(key);
    // Windows reports AltGr as Ctrl with Alt, and that types.
    const withCtrl = event.ctrlKey && !event.altKey;
    const isShortcut = event.metaKey || (withCtrl && !(isUsed && uses('ctrl')));
    // Shift+Tab always moves the focus, so that a game that uses Tab is no trap.
    const isBrowserKey = key === 'tab' ? !isUsed || event.shiftKey : /^f\d/.test(key ?? '') && !isUsed;
    if (isShortcut || isBrowserKey || event.isComposing) return;
    // A key that was pressed elsewhere, such as the one that closed the menu, counts only once it is pressed again.
    if (key && event.repeat && !held.has(event.code)) {
      event.preventDefault();
      return;
    }
    const character = !withCtrl && [...event.key].length === 1 ? event.key : undefined;
    const isForField = event.target === field && (character !== undefined || /^(Dead|Process)$/.test(event.key));
    const text = isForField ? undefined : ((key && TYPED_BY_KEY[key]) ?? character);
    if (!isForField && (key || text)) event.preventDefault();
    if (text) send({ type: 'text', text });
    if (!key || held.has(event.code)) return;
    held.set(event.code, key);
    send({ type: 'key', key, down: true });
  };

  const onKeyUp = (event: KeyboardEvent): void => {
    // Letting go of Alt would otherwise open the browser's menu.
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === 'Meta') for (const code of [...held.keys()]) release(code);
  };

  const onBlur = ({ relatedTarget }: FocusEvent): void => {
    if (field && relatedTarget === field) return;
    held.clear();
    send({ type: 'blur' });
  };

  target.addEventListener('keydown', onKeyDown as EventListener, { signal });
  target.addEventListener('keyup', onKeyUp as EventListener, { signal });
  target.addEventListener(target === window ? 'blur' : 'focusout', onBlur as EventListener, { signal });
}
