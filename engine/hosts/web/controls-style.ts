/** The look of the menu, the help, the time bar and the fields of dialogs. A page with no controls does without it. */
export const CONTROLS_STYLE = `
.rcade .icon{display:grid;place-content:center;flex:none;width:36px;padding:0;background:none;pointer-events:auto}
.rcade .icon::before{content:"";width:14px;height:14px;background:currentColor}
.rcade .menu-button{position:absolute;top:2px;right:2px;width:32px;min-height:32px;background:#000a;opacity:.7;transition:opacity .6s}
.rcade .menu-button::before{height:12px;background:repeating-linear-gradient(currentColor 0 2px,#0000 0 5px)}
.rcade .menu-button::after{content:"";position:absolute;inset:-2px}
.rcade.full .menu-button{top:auto;bottom:2px}
.rcade.full .menu-button.idle:not(:hover,:focus-visible){opacity:0}
.rcade .menu-button.idle{background:none;opacity:.25}
.rcade .menu-button:hover,.rcade .menu-button:focus-visible{background:#16161f;opacity:1;transition:none}
.rcade .menu-button~*{max-width:min(640px,100% - 72px)}
.rcade .hud>.status{padding:2px 8px;border-radius:8px;background:#000a;font-size:11px}
.rcade h2{font-size:16px;font-weight:600;overflow-wrap:anywhere}
.rcade p{max-width:52ch;overflow-wrap:anywhere}
.rcade .muted{color:#a3a2b5;font-size:12px}
.rcade input:not([type=range]),.rcade .card textarea{min-width:0;min-height:36px;padding:6px 10px;border:1px solid var(--line);border-radius:8px;
background:#0b0b10;color:inherit;font:inherit;font-size:16px}
.rcade .card textarea{height:7em;font:12px/1.3 ui-monospace,monospace;white-space:pre;resize:none}
.rcade .card img{align-self:center;max-width:100%;max-height:calc(var(--height)*.4);image-rendering:pixelated}
.rcade .menu{width:380px}
.rcade .heading{display:flex;align-items:center;justify-content:space-between;gap:12px}
.rcade .items{column-gap:6px;margin-bottom:-6px}
.rcade .items.wide{columns:2}
.rcade .items>*{display:flex;align-items:center;justify-content:space-between;gap:8px;width:100%;min-height:36px;margin-bottom:6px;padding:0 12px;
border-radius:8px;background:#ffffff0f;text-align:left;overflow-wrap:anywhere;break-inside:avoid}
.rcade .items button:hover{background:#ffffff24}
.rcade .items span{color:var(--accent);text-align:right}
.rcade .items input{width:60%;height:36px;margin:0;outline:0;accent-color:var(--accent)}
.rcade .menu :is(button:focus,label:focus-within){outline:2px solid #fff;outline-offset:-2px}
.rcade .items [aria-pressed=true]{color:var(--accent)}
.rcade .items [aria-pressed]:not([data-key])::after{content:"";flex:none;width:30px;height:18px;border-radius:9px;
background:radial-gradient(circle at 9px,#a3a2b5 6px,#0000 7px) #ffffff1a}
.rcade .items [aria-pressed=true]:not([data-key])::after{background:radial-gradient(circle at 21px,#16161f 6px,#0000 7px) var(--accent)}
.rcade .items [data-key]::after{content:attr(data-key);color:#a3a2b5;font:11px ui-monospace,monospace;text-transform:uppercase}
.rcade .help .tables{display:flex;flex-wrap:wrap;align-items:start;gap:12px 28px}
.rcade dl{display:grid;grid-template-columns:auto auto;align-items:center;gap:4px 14px;margin:0}
.rcade dd{display:flex;flex-wrap:wrap;gap:4px;margin:0}
.rcade kbd{min-width:22px;padding:0 6px;border:1px solid var(--line);border-bottom-width:2px;border-radius:5px;font:12px/18px ui-monospace,monospace;text-align:center}
.rcade .time-bar{display:flex;flex:none;flex-wrap:wrap;align-items:center;gap:0 2px;padding:0 12px 0 4px;background:#16161fe6;pointer-events:auto}
.rcade .time-bar input{flex:1 1 40px;width:170px;min-width:0;height:36px;margin:0 8px;accent-color:var(--accent)}
.rcade .time-bar .status{min-width:27ch;padding:4px 0 4px 8px;font-size:12px;white-space:pre}
.rcade .stage[inert]~.hud :is(.time-bar,.ending){visibility:hidden}
.rcade .icon.rewind{touch-action:none}
.rcade .icon.rewind::before{clip-path:polygon(0 50%,50% 5%,50% 50%,100% 5%,100% 95%,50% 50%,50% 95%)}
.rcade .icon.pause::before{background:linear-gradient(90deg,#0000 1px,currentColor 0 5px,#0000 0 9px,currentColor 0 13px,#0000 0)}
.rcade .icon.play::before{background:var(--accent);clip-path:polygon(10% 0,100% 50%,10% 100%)}
.rcade .ending{display:flex;flex:none;flex-direction:column;gap:8px;padding:12px;text-align:center;pointer-events:auto}
@media (pointer:coarse){.rcade .card :is(button,label){min-height:44px}.rcade .items [data-key]::after{content:none}}
.rcade.low .card.menu{width:520px}.rcade.low .menu .items{columns:2}.rcade.low .menu .items.wide{columns:3}
.rcade.narrow .items [data-key]::after{content:none}`;
