// Keys and the mouse. The numbers are those of kernel/cart/constants.def.
const KEYS = {
    Backspace: 8, Tab: 9, Enter: 13, NumpadEnter: 13, Escape: 27, Space: 32, Quote: 39, Comma: 44,
    Minus: 45, Period: 46, Slash: 47, Semicolon: 59, Equal: 61, BracketLeft: 91, Backslash: 92,
    BracketRight: 93, Backquote: 96, Delete: 127, ArrowLeft: 128, ArrowRight: 129, ArrowUp: 130,
    ArrowDown: 131, Home: 132, End: 133, PageUp: 134, PageDown: 135, Insert: 136,
};
const canvas = document.querySelector("canvas");
/** @type {Map<string, number>} What each place meant when it went down. */
const heldKeys = new Map();

const send = (name, ...args) => core["input_" + name](call("queue"), ...args);

function releaseAll() {
    heldKeys.clear();
    game.runsBack = false;
    send("release_all");
}

/** @param {string} code */
const keyAt = code => KEYS[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase().charCodeAt(0);

/**
 * A key that types goes by its place, so that the buttons stay together on any layout. Any other is
 * what the system has made of it: Caps Lock may be Esc, and the keypad may have arrows.
 * @param {KeyboardEvent} event
 * @returns {number | undefined}
 */
function keyOf(event) {
    const isRemapped = /^(CapsLock|Control|Shift|Alt|Meta|Compose)$/.test(event.key);
    return KEYS[event.key] ?? (isRemapped ? undefined : keyAt(event.code));
}

/** @param {string} code @param {string} cap */
function nameKey(code, cap) {
    if (cap.length === 1) call("name_key", keyAt(code), cap.toLowerCase().charCodeAt(0));
}

// True for the console's own function keys.
function passShortcut(event, isDown) {
    const number = /^F(\d+)$/.exec(event.code)?.[1];
    return Boolean(number && call("shortcut", Number(number), isDown));
}

function passModifiers(event) {
    const SHIFT = 1, CTRL = 2, ALT = 4;
    send("modifiers", (event.shiftKey ? SHIFT : 0) | (event.ctrlKey ? CTRL : 0) | (event.altKey ? ALT : 0));
}

// With Ctrl or Alt, a key reaches the game, but the browser keeps its meaning for all but the arrows.
function pressKey(event) {
    wakeSound();
    const isChord = (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
    if (event.metaKey || (isChord && menuIsOpen())) return;
    if (menuIsOpen()) return pressKeyInMenu(event);
    document.body.classList.add("keyed");
    passModifiers(event);
    if (!isChord && passShortcut(event, true)) return event.preventDefault();
    const key = keyOf(event);
    if (key && (!isChord || event.code.startsWith("Arrow"))) event.preventDefault();
    // A repeat of a key that the console does not hold would read as a new press.
    if (key && (!event.repeat || heldKeys.has(event.code))) {
        heldKeys.set(event.code, key);
        if (!isChord && !event.shiftKey && !event.altKey) nameKey(event.code, event.key);
        send("key", key, true);
    }
    if (!isChord && [...event.key].length === 1) send("text", event.key.codePointAt(0));
}

function releaseKey(event) {
    passShortcut(event, false);
    if (!menuIsOpen()) passModifiers(event);
    if (heldKeys.has(event.code)) send("key", heldKeys.get(event.code), false);
    heldKeys.delete(event.code);
}

function placeIn(element, event) {
    const box = element.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

// Calls `act` whenever a pointer that is over the element, or went down on it, does anything.
function follow(element, act) {
    element.onpointerdown = element.onpointermove = element.onpointerup = element.onpointercancel = event => {
        if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
        if (!menuIsOpen()) act(event);
    };
    element.oncontextmenu = event => event.preventDefault();
}

function moveMouse(event) {
    call("point", ...placeIn(canvas, event));
    for (const button of [0, 1, 2]) send("mouse_button", button, event.buttons >> button & 1);
}

/** Unless it is over the menu, the wheel must not scroll a page that frames this one. @param {WheelEvent} event */
function turnWheel(event) {
    const menu = $("menu"), isOverMenu = event.composedPath().includes(menu);
    if (event.ctrlKey || (isOverMenu && menu.scrollHeight > menu.clientHeight)) return;
    event.preventDefault();
    if (!menuIsOpen()) send("mouse_wheel", -Math.sign(event.deltaY));
}

const IS_FRAMED = window.self !== window.top;

/** A framed game cannot be steered once the page around it has the keys, so it waits. @param {boolean} isAway */
function setAway(isAway) {
    game.isAway = isAway && IS_FRAMED;
    $("away").hidden = !game.isAway;
}

function takeKeys() {
    setAway(false);
    if (!menuIsOpen()) canvas.focus({preventScroll: true});
    else if (!document.hasFocus()) menuButtons()[0].focus();
}

function listen() {
    addEventListener("keydown", pressKey);
    addEventListener("keyup", releaseKey);
    addEventListener("blur", () => (releaseAll(), setAway(true)));
    addEventListener("focus", () => setAway(false));
    addEventListener("pointerdown", takeKeys);
    addEventListener("pointerup", wakeSound);
    addEventListener("pointermove", () => document.body.classList.remove("keyed"));
    addEventListener("wheel", turnWheel, {passive: false});
    follow($("stage"), moveMouse);
    // Only some browsers tell the layout, and only to some pages. Elsewhere each key tells its own.
    navigator.keyboard?.getLayoutMap?.().then(caps => caps.forEach((cap, code) => nameKey(code, cap)), () => {});
}
