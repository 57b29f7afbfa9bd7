/** The room that touch controls need at their full size: across under the picture, and down beside it. */
const CONTROLS = { width: 344, height: 340 };
/** On less than this, touch controls would leave too little for the picture, so they lie over it. */
const ROOMY = { width: 500, height: 360 };

/** Keeps the classes and variables that the styles use up to date. Safari 15 has no container queries. */
export function followSize(root: HTMLElement, signal: AbortSignal): void {
  const observer = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = root;
    const wide = width > height;
    const classes = {
      wide,
      tight: wide ? width < ROOMY.width : height < ROOMY.height,
      low: wide && width >= 540 && height <= 420,
      narrow: width <= 340,
    };
    for (const [name, applies] of Object.entries(classes)) root.classList.toggle(name, applies);
    const unit = Math.min(1, width / CONTROLS.width, height / CONTROLS.height);
    const lengths = { '--width': width, '--height': height, '--unit': unit };
    for (const [name, pixels] of Object.entries(lengths)) root.style.setProperty(name, `${pixels}px`);
  });
  observer.observe(root);
  signal.addEventListener('abort', () => observer.disconnect());
}
