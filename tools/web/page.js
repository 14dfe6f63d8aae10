// The picture, the menu and the start.
const HELP = "Arrows, Z X C V, Enter and Tab play.\nEsc opens this menu.";
const game = {ending: null, isReplay: false, isSkipping: false, lastMs: null, isReady: false, hasBegun: false, newsTimer: 0};

function tellPlayer(text) {
    console.warn(text);
    $("news").textContent = text;
    clearTimeout(game.newsTimer);
    game.newsTimer = setTimeout(() => $("news").textContent = "", 8000);
}

// Whole device pixels for each of the game's, unless that would waste much of a small screen.
function fit() {
    const stage = $("stage"), density = devicePixelRatio;
    const most = density * Math.min(stage.clientWidth / canvas.width, stage.clientHeight / canvas.height);
    const scale = (Math.floor(most) > 0.75 * most ? Math.floor(most) : most) / density;
    canvas.style.width = canvas.width * scale + "px";
    canvas.style.height = canvas.height * scale + "px";
}

function show(address, width, height) {
    if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, {width, height});
        fit();
    }
    const pixels = new Uint8ClampedArray(core.memory.buffer, address >>> 0, 4 * width * height);
    canvas.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
}

const menuIsOpen = () => !$("menu").hidden;
const menuButtons = () => [...$("menu").querySelectorAll("button")].filter(button => button.offsetParent);

function showMenu(message, answers) {
    releaseAll();
    $("message").textContent = message;
    $("answers").replaceChildren(...answers);
    $("choices").hidden = answers.length > 0;
    $("menu").hidden = false;
    menuButtons()[0].focus();
}

function ask(text) {
    const [question, ...answers] = text.split("\f");
    showMenu(question, answers.map((textContent, place) => Object.assign(document.createElement("button"), {
        textContent,
        onclick: () => (game.hasBegun && openMenu(), core.web_answer(place), beginIfReady()),
    })));
}

function openMenu() {
    $("resume").hidden = game.ending !== null;
    $("skip").hidden = game.ending !== null || !game.isReplay;
    $("download").hidden = game.isReplay;
    $("fullscreen").hidden = !document.fullscreenEnabled;
    $("earlier").hidden = !core.web_count_earlier();
    showMenu(game.ending ?? HELP, []);
}

function closeMenu() {
    if (game.hasBegun && game.ending === null) {
        $("menu").hidden = true;
        canvas.focus({preventScroll: true});
    }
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

function download(address, size) {
    const url = URL.createObjectURL(new Blob([bytesAt(address, size)]));
    Object.assign(document.createElement("a"), {href: url, download: CART_ID + ".replay"}).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
}

function end(text) {
    game.ending = text;
    game.isSkipping = false;
    openMenu();
}

function restart() {
    Object.assign(game, {ending: null, isReplay: false, isSkipping: false, hasBegun: true, isReady: false});
    closeMenu();
    core.web_start(crypto.getRandomValues(new BigUint64Array(1))[0]);
}

// Not from within the call that says so, since the core is still at work there.
function beginIfReady() {
    if (game.isReady) restart();
}

async function watch(file) {
    if (!game.hasBegun) return;
    const bytes = new Uint8Array(await file.arrayBuffer()), before = {...game};
    Object.assign(game, {ending: null, isReplay: true});
    if (core.web_watch(...put(bytes))) closeMenu();
    else Object.assign(game, {ending: before.ending, isReplay: before.isReplay});
}

function frame(nowMs) {
    const LONGEST_MS = 250, SKIP_MS = 50;
    const passedMs = Math.min(nowMs - (game.lastMs ?? nowMs), LONGEST_MS);
    game.lastMs = nowMs;
    readPads();
    if (game.hasBegun && !menuIsOpen()) {
        for (const until = performance.now() + SKIP_MS; game.isSkipping && performance.now() < until;) {
            core.web_skip(16);
        }
        if (!core.web_frame(passedMs)) openMenu();
        if (!game.isSkipping) playSound(passedMs);
    }
    requestAnimationFrame(frame);
}

function wireMenu() {
    $("opener").onclick = () => menuIsOpen() ? closeMenu() : game.hasBegun && openMenu();
    $("resume").onclick = closeMenu;
    $("restart").onclick = restart;
    $("skip").onclick = () => (game.isSkipping = true, closeMenu());
    $("mute").onclick = () => $("mute").textContent = (sound.isMuted = !sound.isMuted) ? "Sound on" : "Mute";
    $("fullscreen").onclick = () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    $("download").onclick = () => core.web_download_replay();
    $("earlier").onclick = () => core.web_offer_earlier();
    $("watch").onclick = () => ($("file").value = "", $("file").click());
    $("file").onchange = () => $("file").files[0] && watch($("file").files[0]);
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        if (event.dataTransfer.files[0]) watch(event.dataTransfer.files[0]);
    });
}

async function boot() {
    const hearers = [console.log, console.warn, tellPlayer, end, ask, () => game.isReady = true]; // By PageNews.
    const tell = (news, address, size) => hearers[news](new TextDecoder().decode(bytesAt(address, size)));
    const env = {page_show: show, page_download: download, page_tell: tell, ...STORAGE_CALLS};
    core = (await WebAssembly.instantiate(await unpack($("core")), {env})).instance.exports;
    if (!core.web_open(...put(await unpack($("cart"))), take(BLOCK_BYTES), BLOCK_BYTES)) {
        throw new Error($("news").textContent);
    }
    addEventListener("storage", event => game.hasBegun && event.key?.endsWith("/game.scores") && core.web_read_scores());
    listen();
    wireMenu();
    new ResizeObserver(fit).observe($("stage"));
    beginIfReady();
    requestAnimationFrame(frame);
    window.cartty = {
        ticks: () => core.web_ticks(),
        hash: () => BigInt.asUintN(64, core.web_hash()).toString(16).padStart(16, "0"),
    };
}

addEventListener("DOMContentLoaded", () => boot().catch(error => {
    clearTimeout(game.newsTimer);
    $("news").textContent = `This game cannot start: ${error.message} ` +
        "Download it again, or try a newer browser.";
}));
