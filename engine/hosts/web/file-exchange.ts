import { type FileExchange, MAX_PROGRESS_FILE } from '../../play/menu/progress-page.js';
import { create } from './dom.js';
import type { Downloads } from './downloads.js';

/** Gives a file of progress as a download, and asks for one with the browser's file picker. */
export function pageExchange(downloads: Downloads): FileExchange {
  const picker = Object.assign(create('input'), { type: 'file', accept: '.json' });
  return {
    give: (name, text) => downloads.text(name, 'application/json', text, 'your progress'),
    ask: (use) => ({
      act() {
        picker.value = '';
        picker.onchange = async () => {
          const [file] = picker.files ?? [];
          if (file)
            use(file.name, file.size > MAX_PROGRESS_FILE ? undefined : await file.text().catch(() => undefined));
        };
        picker.click();
      },
    }),
  };
}
