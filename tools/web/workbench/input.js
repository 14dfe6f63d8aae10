// Keys, text and the mouse, for the editors or else for the game. The numbers are those of
// kernel/console/desk.h. An unseen text area has the focus, so that accents and input methods work.
const DESK_NAMED = 1 << 21, DESK_FUNCTION = 2 << 21, DESK_SHIFT = 1, DESK_CTRL = 4;
const DESK_PRESS = 3, DESK_RELEASE = 4, DESK_MOVE = 5, DESK_WHEEL = 6;
const IS_MAC = /Mac|iP/.test(navigator.platform);
const typist = /** @type {HTMLTextAreaElement} */ ($("typist"));
const hands = {buttons: 0, wheel: 0, awaitsPaste: false};

/**
 * A browser keeps Ctrl-N, Ctrl-T and Ctrl-W for itself, so Alt stands for Ctrl with those letters. On
 * a Mac it keeps Command with them, and Ctrl and Command do the same here. Ctrl with Alt is AltGr.
 * @param {KeyboardEvent | MouseEvent} event
 */
function modifiersOf(event) {
    const isStandIn = event.altKey && event instanceof KeyboardEvent && "ntw".includes(String.fromCharCode(letterOf(event)));
    const hasCtrl = IS_MAC ? event.ctrlKey || event.metaKey :
        !event.getModifierState("AltGraph") && (event.ctrlKey ? !event.altKey : isStandIn);
    return (event.shiftKey ? DESK_SHIFT : 0) | (hasCtrl ? DESK_CTRL : 0);
}

/** With Ctrl, a layout that has no Latin letters goes by their places. @param {KeyboardEvent} event */
function letterOf(event) {
    return /^[ -~]$/.test(event.key) ? event.key.toLowerCase().charCodeAt(0) : /^Key/.test(event.code) ? keyAt(event.code) : 0;
}

/** @param {KeyboardEvent} event */
const functionKeyOf = event => Number(/^F(\d+)$/.exec(event.key)?.[1] ?? 0);

/** @param {KeyboardEvent} event @param {boolean} hasCtrl */
function deskKeyOf(event, hasCtrl) {
    return KEYS[event.key] ? DESK_NAMED + KEYS[event.key]
        : functionKeyOf(event) ? DESK_FUNCTION + functionKeyOf(event)
        : hasCtrl ? letterOf(event) : 0;
}

function finishPaste() {
    if (hands.awaitsPaste) call("key", "v".charCodeAt(0), DESK_CTRL);
    hands.awaitsPaste = false;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
    const modifiers = modifiersOf(event), hasCtrl = Boolean(modifiers & DESK_CTRL), key = deskKeyOf(event, hasCtrl);
    wakeSound();
    finishPaste();
    const isBrowsers = event.key === "F11" || (hasCtrl && /^[-+=0]$/.test(event.key)) || (event.metaKey && !IS_MAC);
    if (event.isComposing || event.keyCode === 229 || isBrowsers) return;
    if (!call("is_playing") && ((hasCtrl && key === "v".charCodeAt(0)) || (event.shiftKey && event.key === "Insert"))) {
        hands.awaitsPaste = true; // The browser's event follows, unless its clipboard is empty.
        return void setTimeout(finishPaste);
    }
    if (call("key", key, modifiers)) {
        if (key) event.preventDefault();
        return;
    }
    event.preventDefault();
    passModifiers(event);
    const isShortcut = (functionKeyOf(event) || hasCtrl) && call("shortcut", functionKeyOf(event), letterOf(event), true);
    if (!isShortcut) pressGameKey(event, hasCtrl);
}

function releaseAll() {
    heldKeys.clear();
    send("release_all");
}

/** @param {KeyboardEvent} event */
function releaseKey(event) {
    if (event.key === "Meta") releaseAll(); // A Mac tells of no release while Command is down.
    if (call("is_playing")) passModifiers(event);
    call("shortcut", functionKeyOf(event), letterOf(event), false);
    releaseGameKey(event);
}

/** @param {InputEvent | CompositionEvent} event */
function takeText(event) {
    if (event instanceof InputEvent && event.isComposing) return;
    for (const character of typist.value) call("key", character.codePointAt(0), 0);
    typist.value = "";
}

/** @param {ClipboardEvent} event */
function paste(event) {
    const text = event.clipboardData.getData("text/plain"), files = [...event.clipboardData.files];
    event.preventDefault();
    hands.awaitsPaste = !files.length;
    if (files.length) return attempt("What was pasted", () => takeFiles(files.map(nameIfPasted)));
    const address = giveBytes(encode(text));
    call("set_clipboard", address);
    core.free(address);
    finishPaste();
}

/** Browsers give every copied picture one name, and it should not replace the last. @param {File} file */
const nameIfPasted = file => file.name === "image.png" ? new File([file], `pasted_${Date.now() % 1e8}.png`) : file;

/** @param {number} kind @param {number} code @param {MouseEvent} event */
function sendMouse(kind, code, event) {
    const box = canvas.getBoundingClientRect();
    call("mouse", kind, code, modifiersOf(event), (event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio);
}

/** @param {PointerEvent} event */
function followPointer(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.type === "pointerup") wakeSound();
    if (event.type === "pointermove") sendMouse(DESK_MOVE, 0, event);
    for (const button of [0, 1, 2]) {
        if ((event.buttons ^ hands.buttons) >> button & 1) sendMouse(event.buttons >> button & 1 ? DESK_PRESS : DESK_RELEASE, button, event);
    }
    hands.buttons = event.buttons;
}

/** A wheel's notch is one step, and a touchpad's small moves add up to them. @param {WheelEvent} event */
function turnWheel(event) {
    const STEP = 40;
    event.preventDefault();
    hands.wheel += event.deltaY * (event.deltaMode ? STEP : 1);
    if (Math.abs(hands.wheel) < STEP) return;
    sendMouse(DESK_WHEEL, -Math.sign(hands.wheel), event);
    hands.wheel = 0;
}

/** For pads.js: the editors have no use for one. */
const takePad = (_hasNewPress, _isNew) => !call("is_playing");

function listen() {
    typist.onkeydown = pressKey;
    typist.onkeyup = releaseKey;
    typist.oninput = takeText;
    typist.addEventListener("compositionend", takeText);
    typist.onpaste = paste;
    typist.onblur = releaseAll;
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = followPointer;
    canvas.oncontextmenu = event => event.preventDefault();
    // Wherever the click, the keys stay the editors'. Otherwise Ctrl-R would reload the page.
    document.onmousedown = event => (event.preventDefault(), typist.focus({preventScroll: true}));
    canvas.addEventListener("wheel", turnWheel, {passive: false});
    readLayout();
    typist.focus({preventScroll: true});
}

