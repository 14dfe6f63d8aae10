// The menu, and the session's questions, as HTML.
const RESUME = 1, RESTART = 2, SAVE = 3, LOAD = 4, EARLIER = 5, FASTEST = 11; // SessionCommand.
const SLOTS = 9;
const game = {ending: null, isReplay: false, isAsking: false, isAway: false, runsBack: false, slot: 0, keys: ""};

const menuIsOpen = () => !$("menu").hidden;
const steer = () => call("steer", menuIsOpen() || game.isAway, game.runsBack && !menuIsOpen());
const menuButtons = () => [...$("menu").querySelectorAll("button")].filter(button => button.offsetParent);

function showMenu(message, answers) {
    game.isAsking = answers.length > 0;
    $("message").textContent = message;
    $("answers").replaceChildren(...answers);
    $("answers").hidden = !game.isAsking;
    $("choices").hidden = game.isAsking;
    $("menu").hidden = $("shade").hidden = false;
    menuButtons()[0].focus();
}

function hideMenu() {
    Object.assign(game, {ending: null, isAsking: false});
    $("menu").hidden = $("shade").hidden = true;
    $("mark").hidden = !game.isReplay;
    $("rewinder").hidden = !call("allows_travel");
    canvas.focus({preventScroll: true});
    steer();
}

function answer(place) {
    if (call("answer", place)) hideMenu();
}

/** A question of the page's own. Its safe answer comes first. @param {string} question @param {string} yes @param {() => void} act */
function confirmFirst(question, yes, act) {
    if (game.ending !== null || game.isReplay) return act();
    releaseAll();
    showMenu(question, [
        Object.assign(document.createElement("button"), {id: "cancel", textContent: "Cancel", onclick: openMenu}),
        Object.assign(document.createElement("button"), {textContent: yes, onclick: act})]);
}

function ask(text) {
    const [question, ...answers] = text.split("\f");
    showMenu(question, answers.map((textContent, place) =>
        Object.assign(document.createElement("button"), {textContent, onclick: () => answer(place)})));
}

function showOffers(text) {
    const choose = place => {
        call("choose_offer", place);
        hideMenu();
    };
    $("offers").replaceChildren(...text.split("\f").slice(0, -1).map((textContent, place) =>
        Object.assign(document.createElement("button"), {textContent, onclick: () => choose(place)})));
}

function chooseSlot(slot) {
    game.slot = (slot + SLOTS) % SLOTS;
    call("choose_slot", game.slot);
}

function openMenu() {
    releaseAll();
    $("resume").hidden = $("save").hidden = game.ending !== null;
    $("skip").hidden = game.ending !== null || !game.isReplay;
    $("download").hidden = game.isReplay;
    $("states").hidden = game.isReplay || !call("allows_states");
    $("fullscreen").hidden = !document.fullscreenEnabled;
    $("restart").textContent = game.isReplay ? "Play the game" : "Restart";
    $("earlier").hidden = !call("has_earlier");
    chooseSlot(game.slot);
    call("describe_game");
    const help = `${call("allows_travel") ? "F6 rewinds, and " : ""}Esc opens this menu.`;
    showMenu(game.ending ?? (matchMedia("(pointer: coarse)").matches ? "" : `${game.keys}\n${help}`), []);
    if (JOINS) showGuestMenu();
}

// The core tells of an ending again if the command has left the game over.
function command(number) {
    call("command", number);
    game.isReplay &&= number !== RESTART;
    hideMenu();
}

function closeMenu() {
    if (game.isAsking && $("cancel")) openMenu();
    else if (game.isAsking) answer(-1);
    else if (game.ending === null) command(RESUME);
}

/** Left and right go through all the buttons, and up and down keep to a column. @param {number} by @param {boolean} inColumn */
function moveInMenu(by, inColumn) {
    const buttons = menuButtons(), start = Math.max(buttons.indexOf(document.activeElement), 0);
    const left = buttons[start].offsetLeft;
    const isInColumn = button => button.offsetLeft <= left && left < button.offsetLeft + button.offsetWidth;
    buttons.map((_, step) => buttons.at((start + by * (step + 1)) % buttons.length))
        .find(button => !inColumn || isInColumn(button)).focus();
}

function pressKeyInMenu(event) {
    if (!$("menu").contains(document.activeElement)) menuButtons()[0].focus();
    const act = {
        ArrowUp: () => moveInMenu(-1, true),
        ArrowDown: () => moveInMenu(1, true),
        ArrowLeft: () => moveInMenu(-1, false),
        ArrowRight: () => moveInMenu(1, false),
        KeyZ: () => event.repeat || document.activeElement.click(),
        Escape: () => event.repeat || closeMenu(),
    }[event.key in KEYS ? event.key : event.code];
    if (act) event.preventDefault();
    act?.();
}

/** @param {(name: string) => boolean} isNew */
function pressPadInMenu(isNew) {
    if (isNew("up") || isNew("down")) moveInMenu(isNew("up") ? -1 : 1, true);
    if (isNew("left") || isNew("right")) moveInMenu(isNew("left") ? -1 : 1, false);
    if (isNew("choose")) document.activeElement.click();
    if (isNew("back") || isNew("guide")) closeMenu();
}

/** @param {File} file */
function watch(file) {
    if (game.isAsking || JOINS) return;
    confirmFirst("Watching a replay ends the game that is under way.", "Watch it", async () => {
        const isGood = call("watch", ...put(new Uint8Array(await file.arrayBuffer())));
        game.isReplay ||= Boolean(isGood);
        if (isGood) hideMenu();
        else openMenu();
    });
}

/** @param {boolean} isMuted */
function showMute(isMuted) {
    $("mute").textContent = isMuted ? "Sound on" : "Mute";
}

function toggleFullscreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => note("The browser refuses fullscreen here."));
}

// The browser keeps the Esc that leaves fullscreen, and whoever pressed it meant to pause.
function followFullscreen() {
    $("fullscreen").textContent = document.fullscreenElement ? "Leave fullscreen" : "Fullscreen";
    if (!document.fullscreenElement && !menuIsOpen()) openMenu();
}

function wireMenu() {
    $("opener").onclick = () => menuIsOpen() ? closeMenu() : openMenu();
    $("rewinder").hidden = !call("allows_travel");
    follow($("rewinder"), event => game.runsBack = Boolean(event.buttons));
    $("resume").onclick = closeMenu;
    for (const [id, number] of Object.entries({skip: FASTEST, save: SAVE, load: LOAD, earlier: EARLIER})) {
        $(id).onclick = () => command(number);
    }
    $("restart").onclick = () =>
        confirmFirst("Start again? What the game has not saved will be lost.", "Restart", () => command(RESTART));
    $("slot").onclick = () => chooseSlot(game.slot + 1);
    $("mute").onclick = () => showMute(toggleMute());
    showMute(sound.isMuted);
    $("fullscreen").onclick = toggleFullscreen;
    document.addEventListener("fullscreenchange", followFullscreen);
    // A click beside the buttons would take the focus from them.
    for (const id of ["shade", "corner"]) $(id).onmousedown = event => event.preventDefault();
    $("download").onclick = () => call("download_replay");
    $("watch").onclick = () => ($("file").value = "", $("file").click());
    $("file").onchange = () => $("file").files[0] && watch($("file").files[0]);
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        if (event.dataTransfer.files[0]) watch(event.dataTransfer.files[0]);
    });
}

