// Gives keys to a game. The numbers are those of kernel/cart/constants.def.
const KEYS = {
    Backspace: 8, Tab: 9, Enter: 13, NumpadEnter: 13, Escape: 27, Space: 32, Quote: 39, Comma: 44,
    Minus: 45, Period: 46, Slash: 47, Semicolon: 59, Equal: 61, BracketLeft: 91, Backslash: 92,
    BracketRight: 93, Backquote: 96, Delete: 127, ArrowLeft: 128, ArrowRight: 129, ArrowUp: 130,
    ArrowDown: 131, Home: 132, End: 133, PageUp: 134, PageDown: 135, Insert: 136,
};
/** @type {Map<string, number>} What each place meant when it went down. */
const heldKeys = new Map();

const send = (name, ...args) => core["input_" + name](call("queue"), ...args);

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

function passModifiers(event) {
    const SHIFT = 1, CTRL = 2, ALT = 4;
    send("modifiers", (event.shiftKey ? SHIFT : 0) | (event.ctrlKey ? CTRL : 0) | (event.altKey ? ALT : 0));
}

/** @param {KeyboardEvent} event @param {boolean} isChord */
function pressGameKey(event, isChord) {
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

/** @param {KeyboardEvent} event */
function releaseGameKey(event) {
    if (heldKeys.has(event.code)) send("key", heldKeys.get(event.code), false);
    heldKeys.delete(event.code);
}

// Only some browsers tell the layout, and only to some pages. Elsewhere each key tells its own.
function readLayout() {
    navigator.keyboard?.getLayoutMap?.().then(caps => caps.forEach((cap, code) => nameKey(code, cap)), () => {});
}

