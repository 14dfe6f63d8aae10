// Keys, the mouse, touch buttons and gamepads. The numbers are those of kernel/cart/constants.def.
const KEYS = {
    Backspace: 8, Tab: 9, Enter: 13, NumpadEnter: 13, Escape: 27, Space: 32, Quote: 39, Comma: 44,
    Minus: 45, Period: 46, Slash: 47, Semicolon: 59, Equal: 61, BracketLeft: 91, Backslash: 92,
    BracketRight: 93, Backquote: 96, Delete: 127, ArrowLeft: 128, ArrowRight: 129, ArrowUp: 130,
    ArrowDown: 131, Home: 132, End: 133, PageUp: 134, PageDown: 135, Insert: 136,
};
const canvas = document.querySelector("canvas");
const heldKeys = new Set();

const send = (name, ...args) => core["input_" + name](call("queue"), ...args);

function releaseAll() {
    heldKeys.clear();
    game.runsBack = false;
    send("release_all");
}

// By position, so that the buttons stay together on any layout.
function keyOf(event) {
    return KEYS[event.code] ?? /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase().charCodeAt(0);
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
    passModifiers(event);
    if (!isChord && passShortcut(event, true)) return event.preventDefault();
    const key = keyOf(event);
    if (key && (!isChord || event.code.startsWith("Arrow"))) event.preventDefault();
    // A repeat of a key that the console does not hold would read as a new press.
    if (key && (!event.repeat || heldKeys.has(key))) {
        heldKeys.add(key);
        send("key", key, true);
    }
    if (!isChord && [...event.key].length === 1) send("text", event.key.codePointAt(0));
}

function releaseKey(event) {
    passShortcut(event, false);
    if (!menuIsOpen()) passModifiers(event);
    if (heldKeys.delete(keyOf(event))) send("key", keyOf(event), false);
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

function touchCross(event) {
    const DEAD_ZONE = 0.15;
    const [x, y] = placeIn($("cross"), event).map(place => place - 0.5);
    [-x, x, -y, y].forEach((lean, button) => touchButton(button, event.buttons && lean > DEAD_ZONE));
}

function touchButton(button, isDown) {
    const SOURCE_KEYS = 0;
    send("button", SOURCE_KEYS, 0, button, Boolean(isDown));
}

// For each PadButton, its place in the standard mapping.
const PAD_BUTTONS = [14, 15, 12, 13, 0, 1, 2, 3, 9, 8, 4, 5], PAD_TRIGGERS = [6, 7], PAD_GUIDE = 16;
const seats = [null, null, null, null];

function readPad(pad, player) {
    const was = seats[player].pressed, pressed = pad.buttons.map(button => button.pressed);
    const isNew = place => pressed[place] && !was[place];
    seats[player].pressed = pressed;
    if (pressed.some((_, place) => isNew(place))) wakeSound();
    if (menuIsOpen()) return pressPadInMenu(isNew);
    PAD_BUTTONS.forEach((place, button) => {
        if (!pressed[place] !== !was[place]) send("pad", player, button, pressed[place]);
    });
    const axes = [0, 1, 2, 3].map(i => pad.axes[i]).concat(PAD_TRIGGERS.map(i => pad.buttons[i]?.value));
    axes.forEach((value, axis) => send("axis", player, axis, (value ?? 0) * 32767));
    if (isNew(PAD_GUIDE)) openMenu();
}

// A new pad takes the first free seat, so one that is plugged in again is the same player.
function readPads() {
    let pads = [];
    try {
        pads = [...navigator.getGamepads()];
    } catch {} // An iframe may be denied them.
    seats.forEach((seat, player) => {
        if (seat && !pads[seat.index]) {
            seats[player] = null;
            send("release_pad", player);
        }
    });
    for (const pad of pads.filter(Boolean)) {
        let player = seats.findIndex(seat => seat?.index === pad.index);
        if (player < 0 && (player = seats.indexOf(null)) >= 0) seats[player] = {index: pad.index, pressed: []};
        if (player >= 0) readPad(pad, player);
    }
}

function listen() {
    addEventListener("keydown", pressKey);
    addEventListener("keyup", releaseKey);
    addEventListener("blur", releaseAll);
    addEventListener("pointerup", wakeSound);
    addEventListener("pointerdown", event => {
        if (event.pointerType === "touch") $("touch").style.display = "flex";
    });
    follow($("stage"), moveMouse);
    follow($("thumb"), touchCross);
    for (const element of document.querySelectorAll("[data-button]")) {
        follow(element, event => touchButton(Number(element.dataset.button), event.buttons));
    }
    $("stage").onwheel = event => menuIsOpen() || send("mouse_wheel", -Math.sign(event.deltaY));
}

