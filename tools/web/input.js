// Keys, the mouse and pads, which go to the game or to the menu.
const canvas = document.querySelector("canvas");
function releaseAll() {
    heldKeys.clear();
    game.runsBack = false;
    send("release_all");
}

// True for the console's own function keys.
function passShortcut(event, isDown) {
    const number = /^F(\d+)$/.exec(event.code)?.[1];
    return Boolean(number && call("shortcut", Number(number), isDown));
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
    pressGameKey(event, isChord);
}

function releaseKey(event) {
    passShortcut(event, false);
    if (!menuIsOpen()) passModifiers(event);
    releaseGameKey(event);
}

/**
 * For pads.js. True when the pad is the menu's, and not the game's.
 * @param {boolean} hasNewPress @param {(name: string) => boolean} isNew
 */
function takePad(hasNewPress, isNew) {
    const wasAway = game.isAway; // The press that wakes the game is not for it.
    if (hasNewPress) {
        setAway(false);
        document.body.classList.add("keyed");
    }
    if (menuIsOpen()) pressPadInMenu(isNew);
    else if (isNew("guide")) openMenu();
    else return wasAway;
    return true;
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
    steer();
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
    readLayout();
}
