/** The look of the lobby, and of the other cards of an online page. */
export const ONLINE_STYLE = `
.rcade .card.online{width:380px}
.rcade:has(.overlay:not([hidden]) .lobby) .menu-button{display:none}
.rcade .online>.row{justify-content:start}
.rcade .online>.row button{flex:1 0 auto}
.rcade .online h2,.rcade .online p{margin:0}
.rcade .lobby,.rcade .invitation,.rcade .people{display:grid;grid-template-columns:minmax(0,1fr);gap:12px}
.rcade .invitation,.rcade .people{gap:8px;align-content:start}
.rcade .seats{display:grid;grid-template-columns:minmax(0,1fr);gap:4px;margin:0;padding:0}
.rcade .seats.outdated{opacity:.45}
.rcade .seats li{display:flex;align-items:center;gap:10px;height:44px;padding-left:10px;border:1px solid #0000;border-radius:8px;background:#ffffff0f}
.rcade .seats b{flex:none;width:24px;border-radius:50%;background:#6fdc8c;color:#16161f;line-height:24px;text-align:center}
.rcade .seats .name{overflow:hidden;font-weight:600;text-overflow:ellipsis;white-space:nowrap}
.rcade .seats .muted{flex:1 0 auto;padding-right:10px}
.rcade .seats .reconnecting b,.rcade .seats .arriving b{background:#ffb454}
.rcade .seats .open,.rcade .seats .left{border:1px dashed var(--line);background:none;color:#a3a2b5}
.rcade .seats .open b,.rcade .seats .left b{background:#ffffff1a;color:inherit}
.rcade .seats .open .name{font-weight:400}
.rcade .seats li:has(input) .name{display:none}
.rcade .seats li:has(input) .muted{flex:none;order:1}
.rcade .seats input.name-field{flex:1;width:0;margin-left:-4px;padding:0 8px;font-weight:600}
.rcade input.name-field:placeholder-shown{border-color:var(--accent);font-weight:400}
.rcade .name-request{display:flex;flex:none;gap:6px;padding:6px;pointer-events:auto}
.rcade .name-request input{width:11em}
.rcade canvas.qr{position:static;justify-self:center;width:min(196px,var(--height)*.22);border-radius:8px;touch-action:auto}
.rcade .invitation .row button{flex:1}
.rcade .lobby .warning{padding:8px 12px;border:1px solid #ffb45466;border-radius:8px;background:#2b2112;font-size:13px}
.rcade .online .code{font-weight:600;letter-spacing:.08em;text-align:center;text-transform:uppercase}
.rcade .code .muted{font-weight:400;letter-spacing:0;text-transform:none}
.rcade .seats button{flex:none;margin-left:-10px;background:none}
.rcade .lobby .footer{display:flex;align-items:center;justify-content:space-between;gap:12px}
.rcade .lobby button.start{flex:none;min-width:96px;background:var(--accent);color:#16161f;font-weight:600}
.rcade .lobby .wait{font-size:13px}
@container (orientation:landscape) and (min-width:600px){
.rcade .card.online:has(.invitation){width:min(640px,100% - 64px)}
.rcade .lobby:has(.invitation){grid-template:"heading invitation" auto "people invitation" 1fr "footer invitation" auto/minmax(0,1fr) 220px;gap:8px 20px}
.rcade .invitation{grid-area:invitation;align-content:space-between}
.rcade canvas.qr{width:min(220px,var(--height) - 196px)}
}`;
