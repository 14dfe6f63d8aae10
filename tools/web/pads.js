// Gamepads. The numbers are those of kernel/input/bindings.h.

// For each PadButton, its place in the standard mapping. The triggers go as axes.
const PAD_BUTTONS = [14, 15, 12, 13, 0, 1, 2, 3, 9, 8, 4, 5, -1, -1, 10, 11];
const PAD_TRIGGERS = [6, 7], PAD_GUIDE = 16, PAD_NUMBERS = 32;

/** @typedef {{buttons: boolean[], axes: number[], inMenu: Object<string, boolean>}} PadState */

/** @type {({index: number, state: PadState} | null)[]} */
const seats = [null, null, null, null];

/**
 * Without the standard mapping, only the first two axes mean anything, and the buttons are numbered.
 * @param {Gamepad} pad
 * @returns {PadState}
 */
function stateOf(pad) {
    const isDown = place => Boolean(pad.buttons[place]?.pressed), isStandard = pad.mapping === "standard";
    const buttons = PAD_BUTTONS.map(place => isStandard && isDown(place));
    for (let place = 0; place < PAD_NUMBERS; place++) buttons.push(!isStandard && isDown(place));
    const axes = (isStandard ? [0, 1, 2, 3] : [0, 1]).map(place => pad.axes[place] ?? 0);
    if (isStandard) axes.push(...PAD_TRIGGERS.map(place => pad.buttons[place]?.value ?? 0));
    const [left, right, up, down] = buttons;
    return {buttons, axes, inMenu: {
        left: left || axes[0] < -0.5,
        right: right || axes[0] > 0.5,
        up: up || axes[1] < -0.5,
        down: down || axes[1] > 0.5,
        choose: isDown(0) || isDown(9),
        back: isDown(1),
        guide: isStandard && isDown(PAD_GUIDE),
    }};
}

/** @param {Gamepad} pad @param {number} player */
function readPad(pad, player) {
    const was = seats[player].state, now = seats[player].state = stateOf(pad);
    const isNew = name => now.inMenu[name] && !was.inMenu[name];
    const hasNewPress = now.buttons.some((isDown, button) => isDown && !was.buttons[button]);
    if (hasNewPress) wakeSound();
    if (takePad(hasNewPress, isNew)) return;
    now.buttons.forEach((isDown, button) => isDown === Boolean(was.buttons[button]) || send("pad", player, button, isDown));
    now.axes.forEach((value, axis) => send("axis", player, axis, value * 32767));
}

/** Chromium and Firefox each put the maker's USB number in the id, in their own way. @param {Gamepad} pad @param {number} player */
function plugIn(pad, player) {
    const vendor = /xbox|xinput/i.test(pad.id) ? "045e" : /(?:Vendor: |^(?=\w+-\w+-))([0-9a-f]+)/.exec(pad.id)?.[1];
    seats[player] = {index: pad.index, state: {buttons: [], axes: [], inMenu: {}}};
    call("plug_pad", player, parseInt(vendor, 16) || 0, pad.mapping === "standard");
    if (pad.mapping !== "standard") note("This browser does not know the pad's layout. Its first four buttons are A, B, X and Y.");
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
            send("unplug_pad", player);
        }
    });
    for (const pad of pads.filter(Boolean)) {
        let player = seats.findIndex(seat => seat?.index === pad.index);
        if (player < 0 && (player = seats.indexOf(null)) >= 0) plugIn(pad, player);
        if (player >= 0) readPad(pad, player);
    }
}
