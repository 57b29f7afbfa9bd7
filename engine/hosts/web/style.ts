/**
 * The look of every game in a page. Its first rule undoes what the site around it says about buttons and the like.
 * A site can set the three colours that start with `--rcade`.
 */
export const STYLE = `
.rcade *{all:revert;box-sizing:border-box}
.rcade{position:relative;isolation:isolate;width:100%;height:100%;max-height:100vh;overflow:hidden;container-type:size;contain:size layout;outline:0;
--accent:var(--rcade-accent,#ffd45e);--line:#ffffff26;background:var(--rcade-background,#000);color:var(--rcade-text,#ecebf3);
font:14px/1.35 system-ui,sans-serif;text-align:left;color-scheme:dark;-webkit-tap-highlight-color:transparent;-webkit-text-size-adjust:100%}
.rcade [hidden]{display:none!important}
.rcade .stage{display:grid;grid-template:"picture picture" 1fr "left right" auto/auto 1fr;height:100%;outline:0;-webkit-user-select:none;user-select:none}
.rcade .picture{grid-area:picture;position:relative;overflow:hidden}
.rcade canvas{position:absolute;transform-origin:0 0;image-rendering:pixelated;touch-action:none}
.rcade pre{margin:0;font:13px/1.3 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}
.rcade .echo{position:absolute;left:50%;translate:-50%;width:max-content;max-width:100%;max-height:40%;padding:3px 8px;overflow:auto;font-size:clamp(12px,min(var(--width),var(--height))*.024,18px)}
.rcade .typing{position:absolute;top:0;width:1px;height:1px;opacity:0;font-size:16px;pointer-events:none}
.rcade button{min-height:36px;padding:0 14px;border:0;border-radius:8px;background:#ffffff1a;color:inherit;font:inherit;cursor:pointer;touch-action:manipulation}
.rcade button:hover{background:#ffffff2e}
.rcade button.primary{background:var(--accent);color:#16161f;font-weight:600}
.rcade button:focus-visible{outline:2px solid #fff;outline-offset:1px}
.rcade .hud{position:absolute;z-index:3;inset:0;display:flex;flex-direction:column;align-items:center;gap:6px;padding:6px;pointer-events:none}
.rcade .hud button{pointer-events:auto}
.rcade .card,.rcade .chip{max-width:100%;border:1px solid var(--line);border-radius:12px;background:#16161f;box-shadow:0 6px 24px #0008;overflow:auto}
.rcade .chip{padding:8px 14px;white-space:pre-wrap;overflow-wrap:anywhere}
.rcade .unsaved{position:absolute;left:2px;bottom:2px;padding:0 6px;border-radius:6px;background:#000a;color:#ffb454;font-size:11px}
.rcade .error{border-color:#ff7b7b;background:#2b1218;pointer-events:auto}
.rcade .overlay{position:absolute;z-index:2;inset:0;display:flex;align-items:center;justify-content:center;padding:10px;background:#000a}
.rcade .card{display:flex;flex-direction:column;gap:12px;max-height:100%;padding:16px;outline:0}
.rcade .card>*{flex:none;margin:0}
.rcade .row{display:flex;flex-wrap:wrap;align-items:center;justify-content:center;gap:8px}
.rcade .veil{z-index:1;cursor:pointer}
.rcade .veil .chip{border-radius:20px;font-weight:600}
.rcade .veil.hint{align-items:end;background:none;pointer-events:none;font-size:12px;opacity:.85}
.rcade .thumb{display:flex;flex-flow:row-reverse wrap-reverse;align-content:flex-start;align-items:center;gap:calc(10*var(--unit));
width:calc(172*var(--unit));padding:calc(12*var(--unit)) calc(13*var(--unit)) calc(var(--height)*.07)}
.rcade .thumb:empty{width:0;padding:0}
.rcade .thumb.left{grid-area:left;justify-content:center}
.rcade .thumb.right{grid-area:right;justify-self:end}
.rcade .thumb>*{flex:none;position:relative;touch-action:none}
.rcade .thumb .key,.rcade .arm,.rcade .stick{border:1px solid var(--line);background:#1d1d28;font-size:12px;overflow-wrap:anywhere}
.rcade .thumb .key{width:calc(64*var(--unit));height:calc(64*var(--unit));padding:0;border-radius:50%}
.rcade .thumb.crowded{gap:0}
.rcade .thumb.crowded .key{width:calc(48*var(--unit));height:calc(48*var(--unit));font-size:10px}
.rcade .thumb .main{border:2px solid var(--accent);color:var(--accent);font-weight:600}
.rcade .thumb .pressed{background:#4a4a60}
.rcade .cross,.rcade .stick{width:calc(144*var(--unit));height:calc(144*var(--unit));--x:0;--y:0}
.rcade .cross{border-radius:50%;background:#ffffff0d}
.rcade .arm{position:absolute;inset:calc(48*var(--unit));display:grid;place-content:center;border-radius:10px;font-size:10px;text-align:center;
translate:calc(var(--dx,0)*48*var(--unit)) calc(var(--dy,0)*48*var(--unit));box-shadow:inset 0 0 0 30px rgb(255 255 255/calc((var(--x)*var(--dx,0) + var(--y)*var(--dy,0) - .4)/2))}
.rcade .arm:empty::before{content:"";width:14px;height:10px;background:#b9b8c9;clip-path:polygon(50% 0,100% 100%,0 100%);rotate:var(--turn)}
.rcade .arm.up{--dy:-1}.rcade .arm.down{--dy:1;--turn:180deg}.rcade .arm.left{--dx:-1;--turn:-90deg}.rcade .arm.right{--dx:1;--turn:90deg}
.rcade .stick{border-radius:50%}
.rcade .knob{position:absolute;inset:calc(40*var(--unit));border-radius:50%;background:#5b5b73;translate:calc(var(--x)*40*var(--unit)) calc(var(--y)*40*var(--unit))}
.rcade.wide .stage{grid-template:"left picture right" 100%/auto 1fr auto}
.rcade.wide .thumb:not(:empty){width:calc(161*var(--unit));padding:0 calc(8*var(--unit)) max(6px,(var(--height) - 320px)/2)}
.rcade.tight .stage{grid-template:"picture" 100%/100%}
.rcade.tight .thumb{grid-area:picture;z-index:0;opacity:.55;pointer-events:none}
.rcade.tight .thumb>*{pointer-events:auto}`;
