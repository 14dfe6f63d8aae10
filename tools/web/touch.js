// The buttons on a touch screen, and taps.

/** @type {Map<number, {isOnCross: boolean, buttons: number[]}>} Each finger on the buttons. */
const fingers = new Map();

function showTouchButtons() {
    document.body.classList.add("touched");
    call("expect_touch");
}

/** @param {PointerEvent} event @returns {number[]} */
function directionsUnder(event) {
    const DEAD_ZONE = 0.1, DIAGONAL = 0.5; // The lesser lean counts from this share of the greater.
    const [x, y] = placeIn($("cross"), event).map(place => place - 0.5);
    const least = Math.max(DEAD_ZONE, DIAGONAL * Math.abs(x), DIAGONAL * Math.abs(y));
    return [0, 1, 2, 3].filter(button => [-x, x, -y, y][button] > least);
}

/** The nearest, since a thumb hides what it aims at. @param {PointerEvent} event @returns {number[]} */
function buttonUnder(event) {
    let nearest = [], reach = 0.9; // In the button's own widths and heights, from its middle.
    for (const element of document.querySelectorAll("[data-button]")) {
        const distance = Math.hypot(...placeIn(element, event).map(place => place - 0.5));
        if (distance < reach) [nearest, reach] = [[Number(element.getAttribute("data-button"))], distance];
    }
    return nearest;
}

/** @type {Set<number>} */
let touchedButtons = new Set();

// Also called in each frame while a finger is down, since the menu lets go of everything.
function sendTouches() {
    const SOURCE_TOUCH = 4, before = touchedButtons;
    touchedButtons = new Set(menuIsOpen() ? [] : [...fingers.values()].flatMap(finger => finger.buttons));
    for (const button of new Set([...before, ...touchedButtons])) {
        send("button", SOURCE_TOUCH, 0, button, touchedButtons.has(button));
        document.querySelector(`[data-button="${button}"], [data-way="${button}"]`)
            .classList.toggle("down", touchedButtons.has(button));
    }
}

/** A finger that began on the cross stays on it, and any other slides between buttons. @param {PointerEvent} event */
function moveFinger(event) {
    if (event.type === "pointerdown" && event.composedPath().some(part => part === $("left") || part === $("right"))) {
        fingers.set(event.pointerId, {isOnCross: event.composedPath().includes($("thumb")), buttons: []});
    }
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    finger.buttons = finger.isOnCross ? directionsUnder(event) : buttonUnder(event);
    if (event.type === "pointerup" || event.type === "pointercancel") fingers.delete(event.pointerId);
    sendTouches();
}

/** @param {{clientX: number, clientY: number}} from @param {{clientX: number, clientY: number}} to */
const isTap = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) < 16;

function listenForTapsOnPicture() {
    let landing = null;
    $("stage").addEventListener("pointerdown", event => {
        landing = event.pointerType === "touch" && !game.isAway && !menuIsOpen() ? event : null;
        if (landing) call("touch_picture", false);
    });
    $("stage").addEventListener("pointerup", event => {
        if (landing?.pointerId === event.pointerId && isTap(landing, event)) call("touch_picture", true);
    });
}

// A browser makes no click of a tap while another finger is down.
function listenForTapsBesideThumb() {
    let landing = null;
    addEventListener("touchstart", event => landing = fingers.size > 0 ? event.changedTouches[0] : null);
    addEventListener("touchend", event => {
        const touch = [...event.changedTouches].find(each => each.identifier === landing?.identifier);
        if (touch && isTap(landing, touch) && touch.target instanceof HTMLButtonElement) {
            event.preventDefault();
            touch.target.click();
        }
    });
}

function listenForTouches() {
    if (matchMedia("(pointer: coarse)").matches) showTouchButtons();
    addEventListener("pointerdown", event => event.pointerType === "touch" && showTouchButtons());
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) addEventListener(type, moveFinger);
    // Safari zooms whatever the viewport says, and a long press would open the browser's own menu.
    addEventListener("gesturestart", event => event.preventDefault());
    $("left").oncontextmenu = $("right").oncontextmenu = event => event.preventDefault();
    listenForTapsOnPicture();
    listenForTapsBesideThumb();
}
