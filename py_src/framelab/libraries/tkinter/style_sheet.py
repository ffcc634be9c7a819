"""The CSS of windows, widgets, menus and dialogs. Positions, colours and fonts are set inline."""

STYLE_SHEET = """
.tk-desktop {
  position: relative; display: flex; flex-wrap: wrap; align-items: start; gap: 8px;
  width: max-content; min-width: min-content; max-width: 1442px;
  color: #000; font: 13px/1.3 system-ui, sans-serif;
  user-select: none; -webkit-user-select: none; cursor: default; isolation: isolate;
}
.tk-desktop [hidden] { display: none !important }
.tk-desktop:empty::before { content: attr(data-empty-text); padding: 140px 90px; color: #555 }
.tk-desktop :focus-visible { outline: 2px solid #1a5fd0; outline-offset: -3px }
.tk-window { position: relative; flex: none; border: 1px solid #9aa0a8; isolation: isolate }
.tk-window:has(> .tk-menu) { z-index: 1 }
.tk-title-bar {
  display: flex; align-items: center; height: 22px; overflow: clip; background: #eef0f3;
  color: #1b1f27; font-size: 12px; box-shadow: inset 0 -1px #c5c9cf;
}
.tk-title-bar > span {
  flex: 1; min-width: 0; padding: 0 8px; overflow: clip; white-space: pre; text-overflow: ellipsis;
}
.tk-title-bar > button {
  flex: none; width: 26px; height: 100%; padding: 0; border: 0; background: none; font-size: 16px;
}
.tk-title-bar > button:hover { background: #c42b1c; color: #fff }

.tk-widget {
  position: absolute; overflow: clip; isolation: isolate; background: var(--background);
  --border-inset: 0px; --inset: calc(var(--border) + var(--highlight));
  --light: color-mix(in srgb, var(--background), #fff 60%);
  --dark: color-mix(in srgb, var(--background), #000 38%);
}
.tk-window > .tk-widget { position: relative; left: 0 !important; top: 0 !important }
.tk-widget::after {
  content: ""; position: absolute; inset: var(--border-inset); margin: var(--highlight);
  border: var(--border) solid var(--background); pointer-events: none;
  box-shadow: 0 0 0 var(--highlight) var(--highlight-color, transparent);
}
.tk-widget[data-relief=raised]::after {
  border-color: var(--light) var(--dark) var(--dark) var(--light);
}
.tk-widget[data-relief=sunken]::after,
.tk-widget[data-relief=raised]:has(> button.tk-caption:enabled:active)::after {
  border-color: var(--dark) var(--light) var(--light) var(--dark);
}
.tk-widget[data-relief=solid]::after { border-color: #000 }
.tk-widget[data-relief=groove]::after { border-style: groove; border-color: var(--light) }
.tk-widget[data-relief=ridge]::after { border-style: ridge; border-color: var(--light) }
.tk-widget[data-relief=themed]::after { border-color: #8d939b; border-radius: 3px }
.tk-legend {
  position: absolute; z-index: 1; padding: 1px; white-space: pre; background: var(--background);
}
.tk-legend:empty { display: none }
.tk-thumb { position: absolute; border-radius: 6px; background: var(--thumb); touch-action: none }
.tk-thumb:hover { background: var(--active) }

.tk-caption, .tk-field {
  position: absolute; inset: var(--inset); box-sizing: border-box; margin: 0; padding: 0; border: 0;
  width: calc(100% - 2 * var(--inset)); height: calc(100% - 2 * var(--inset));
  background: none; cursor: inherit;
}
.tk-caption { display: flex; white-space: pre }
.tk-caption > span { display: flex; flex: none; align-items: center }
.tk-caption img { display: block; flex: none; pointer-events: none }
.tk-caption > input {
  flex: none; align-self: center; width: 13px; height: 13px; margin: 0 5px 0 2px;
}
.tk-caption > input.tk-overlay { width: 100%; height: 100%; margin: 0 }
.tk-caption:disabled { pointer-events: none }
button.tk-caption:enabled:hover { background: color-mix(in srgb, var(--background), #fff 30%) }
button.tk-caption:enabled:active {
  background: var(--active-background); color: var(--active-foreground) !important;
}
.tk-overlay { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: inherit }
.tk-widget:has(> .tk-overlay:focus-visible, > * > .tk-overlay:focus-visible) {
  outline: 2px solid #1a5fd0; outline-offset: -2px;
}
.tk-arrow {
  position: absolute; top: var(--inset); right: var(--inset); bottom: var(--inset); width: 16px;
  padding: 0; border: 0; background: none; color: inherit; display: grid; place-content: center;
}
.tk-arrow::before {
  content: ""; border: 4px solid transparent; border-bottom: 0; border-top-color: currentcolor;
}
.tk-arrow[data-step="1"] { bottom: 50%; rotate: 180deg }
.tk-arrow[data-step="-1"] { top: 50% }
.tk-field { user-select: text; -webkit-user-select: text }
.tk-desktop .tk-field:focus-visible { outline: 0 }
.tk-widget[data-relief=themed]:has(> .tk-field:focus)::after { border-color: #1a5fd0 }
.tk-field::selection, .tk-field ::selection {
  background: var(--select-background); color: var(--select-foreground);
}
div.tk-field { overflow: auto; scrollbar-width: none; tab-size: 8; overflow-wrap: anywhere }
.tk-list { position: absolute; inset: var(--inset); overflow: clip; white-space: pre }
.tk-desktop .tk-list:focus-visible { outline: 0 }
.tk-list:focus-visible > [data-active] { outline: 1px dotted; outline-offset: -1px }
.tk-scale-text { position: absolute; white-space: pre }
.tk-slider { position: absolute; margin: 0; appearance: none; border-radius: 3px; cursor: inherit }
.tk-slider::-webkit-slider-thumb {
  appearance: none; box-sizing: border-box; width: var(--thumb-width); height: var(--thumb-height);
  border: 1px solid #6f757d; border-radius: 3px; background: var(--thumb);
}
.tk-slider::-moz-range-thumb {
  box-sizing: border-box; width: var(--thumb-width); height: var(--thumb-height);
  border: 1px solid #6f757d; border-radius: 3px; background: var(--thumb);
}
.tk-slider:enabled:hover { --thumb: var(--active) !important }
.tk-bar { position: absolute }
.tk-tabs { position: absolute; display: flex; white-space: pre }
.tk-tabs > button { border: 1px solid #8d939b; border-radius: 4px 4px 0 0; background: #c6c8cc }
.tk-tabs > [aria-selected=true] { border-bottom-color: transparent; background: var(--background) }

.tk-menu-bar { display: flex; flex-wrap: wrap }
.tk-menu {
  position: absolute; z-index: 2; display: grid; width: max-content; padding: 3px 0;
  border: 1px solid #9aa0a8; box-shadow: 0 2px 6px #0004;
}
.tk-menu button, .tk-menu-bar button {
  display: flex; padding: 4px 9px; border: 0; background: none; color: inherit; white-space: pre;
}
.tk-menu button::before { content: ""; width: 1.3em; text-align: left }
.tk-menu [aria-checked=true]::before { content: "✓" }
.tk-menu kbd { margin-left: auto; padding-left: 2em; font: inherit }
.tk-menu hr { width: 100%; margin: 3px 0; border: 0; border-top: 1px solid #0004 }
:is(.tk-menu, .tk-menu-bar) button:disabled { color: var(--disabled-foreground) }
:is(.tk-menu, .tk-menu-bar) button:enabled:is(:hover, :focus-visible, [aria-expanded=true]) {
  background: var(--active-background) !important; color: var(--active-foreground) !important;
}

.tk-desktop:has(> .tk-dialog) { min-width: 360px; min-height: var(--dialog-height, 220px) }
.tk-dialog {
  position: absolute; inset: 0; z-index: 3; box-sizing: border-box; width: 320px; margin: auto;
  padding: 0; border: 1px solid #9aa0a8; background: #fff; box-shadow: 0 0 0 2000px #0003;
}
.tk-dialog form { display: grid; gap: 12px; padding: 14px }
.tk-dialog p { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
.tk-dialog p[data-icon] { padding-left: 10px; border-left: 4px solid #1a5fd0 }
.tk-dialog p[data-icon=warning] { border-color: #c77700 }
.tk-dialog p[data-icon=error] { border-color: #c42b1c }
.tk-dialog [role=alert] { color: #b3261e }
.tk-dialog input { padding: 4px; user-select: text; -webkit-user-select: text }
.tk-dialog footer { display: flex; justify-content: end; gap: 8px }
.tk-dialog footer > button { min-width: 72px; padding: 4px 10px }
"""
