// The menu, and the session's questions, as HTML.
const RESUME = 1, RESTART = 2, SAVE = 3, LOAD = 4, EARLIER = 5, FASTEST = 11; // SessionCommand.
const SLOTS = 9;
const HELP = "F6 rewinds, and Esc opens this menu.";
const game = {ending: null, isReplay: false, isAsking: false, runsBack: false, slot: 0, keys: ""};

const menuIsOpen = () => !$("menu").hidden;
const menuButtons = () => [...$("menu").querySelectorAll("button")].filter(button => button.offsetParent);

function showMenu(message, answers) {
    game.isAsking = answers.length > 0;
    $("message").textContent = message;
    $("answers").replaceChildren(...answers);
    $("answers").hidden = !game.isAsking;
    $("choices").hidden = game.isAsking;
    $("menu").hidden = false;
    menuButtons()[0].focus();
}

function hideMenu() {
    Object.assign(game, {ending: null, isAsking: false});
    $("menu").hidden = true;
    canvas.focus({preventScroll: true});
}

function answer(place) {
    if (call("answer", place)) hideMenu();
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
    $("download").hidden = $("states").hidden = game.isReplay;
    $("fullscreen").hidden = !document.fullscreenEnabled;
    $("earlier").hidden = !call("has_earlier");
    chooseSlot(game.slot);
    call("describe_game");
    showMenu(game.ending ?? `${game.keys}\n${HELP}`, []);
}

// The core tells of an ending again if the command has left the game over.
function command(number) {
    call("command", number);
    game.isReplay &&= number !== RESTART;
    hideMenu();
}

function closeMenu() {
    if (game.isAsking) answer(-1);
    else if (game.ending === null) command(RESUME);
}

function moveInMenu(by) {
    const buttons = menuButtons();
    buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length).focus();
}

function pressKeyInMenu(event) {
    const act = {
        ArrowUp: () => moveInMenu(-1),
        ArrowDown: () => moveInMenu(1),
        KeyZ: () => event.repeat || document.activeElement.click(),
        Escape: () => event.repeat || closeMenu(),
    }[event.code];
    if (act) event.preventDefault();
    act?.();
}

function pressPadInMenu(isNew) {
    const [, , up, down, south, east, , , start] = PAD_BUTTONS.map(isNew);
    if (up || down) moveInMenu(up ? -1 : 1);
    if (south || start) document.activeElement.click();
    if (east || isNew(PAD_GUIDE)) closeMenu();
}

async function watch(file) {
    if (call("watch", ...put(new Uint8Array(await file.arrayBuffer())))) {
        game.isReplay = true;
        hideMenu();
    }
}

function wireMenu() {
    $("opener").onclick = () => menuIsOpen() ? closeMenu() : openMenu();
    follow($("rewinder"), event => game.runsBack = Boolean(event.buttons));
    $("resume").onclick = closeMenu;
    for (const [id, number] of Object.entries({restart: RESTART, skip: FASTEST, save: SAVE, load: LOAD, earlier: EARLIER})) {
        $(id).onclick = () => command(number);
    }
    $("slot").onclick = () => chooseSlot(game.slot + 1);
    $("mute").onclick = () => $("mute").textContent = (sound.isMuted = !sound.isMuted) ? "Sound on" : "Mute";
    $("fullscreen").onclick = () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    $("download").onclick = () => call("download_replay");
    $("watch").onclick = () => ($("file").value = "", $("file").click());
    $("file").onchange = () => $("file").files[0] && watch($("file").files[0]);
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        if (event.dataTransfer.files[0]) watch(event.dataTransfer.files[0]);
    });
}

