// The picture, the frames and the start.

// Whole device pixels for each of the game's, unless that would waste much of a small screen.
function fit() {
    const stage = $("stage"), density = devicePixelRatio;
    const most = density * Math.min(stage.clientWidth / canvas.width, stage.clientHeight / canvas.height);
    const leastShare = document.body.classList.contains("touched") ? 0.94 : 0.75;
    const scale = Math.floor(most) > leastShare * most ? Math.floor(most) : most;
    canvas.style.width = canvas.width * scale / density + "px";
    canvas.style.height = canvas.height * scale / density + "px";
    // At such a scale, some strokes of a letter would be twice as thick as others, or be left out.
    canvas.style.imageRendering = scale < 2 && !Number.isInteger(scale) ? "auto" : "";
}

function show(address, width, height, caption) {
    if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, {width, height});
        fit();
    }
    const pixels = new Uint8ClampedArray(core.memory.buffer, address >>> 0, 4 * width * height);
    canvas.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
    const news = stringAt(caption);
    if ($("news").textContent !== news) $("news").textContent = news;
}

function download(address, size) {
    saveAs(CART_ID + ".replay", bytesAt(address, size));
    // A sandbox drops the file, and nothing tells whether there is one.
    $("message").textContent = `Look for ${CART_ID}.replay among your downloads.` +
        (IS_FRAMED ? " If it is not there, this site forbids a framed game to download. Open the game in a tab of its own." : "");
}

let lastFrameMs = null;

function frame(nowMs) {
    const LONGEST_MS = 250, hadEnding = game.ending !== null;
    readPads();
    if (fingers.size > 0) sendTouches();
    steer();
    const wantsMenu = !call("frame", nowMs);
    if (!game.isAsking && (wantsMenu || (game.ending !== null && !hadEnding))) openMenu();
    $("stage").style.cursor = call("hides_cursor") ? "none" : "";
    playSound(Math.min(nowMs - (lastFrameMs ?? nowMs), LONGEST_MS));
    lastFrameMs = nowMs;
    requestAnimationFrame(frame);
}

// Whoever comes back to the tab, or from a call, finds the game paused.
function followVisibility() {
    call("set_hidden", document.hidden);
    if (document.hidden && !menuIsOpen()) openMenu();
}

async function boot() {
    let failure;
    const hearers = [ // By PageNews.
        console.log,
        console.warn,
        text => failure = text,
        text => game.ending = text,
        ask,
        text => $("slot").textContent = `Slot ${game.slot + 1}: ${text.replace(/^is /, "")}`,
        showOffers,
        text => game.keys = text,
        text => $("message").textContent = text,
    ];
    const tell = (news, address, size) => void hearers[news](textAt(address, size));
    const env = {page_show: show, page_download: download, page_tell: tell, page_send: sendToHost, ...SYSTEM, ...engineImports(() => core)};
    core = (await WebAssembly.instantiate(await unpack($("core")), {env})).instance.exports;
    web = core.web_open(...put(await unpack($("cart"))), BLOCK_BYTES, ...(JOINS ? put(introduction()) : [0, 0]));
    if (!web) throw new Error(failure);
    document.addEventListener("visibilitychange", followVisibility);
    addEventListener("pagehide", () => call("set_hidden", true));
    listen();
    listenForTouches();
    wireMenu();
    if (JOINS) join();
    new ResizeObserver(fit).observe($("stage"));
    requestAnimationFrame(frame);
    window.cartty = {
        ticks: () => call("ticks"),
        engine: () => stringAt(call("engine")),
        hash: () => BigInt.asUintN(64, call("hash")).toString(16).padStart(16, "0"),
    };
}

addEventListener("DOMContentLoaded", () => boot().catch(error => {
    $("news").textContent = `This game cannot start: ${error.message} ` +
        "Download it again, or try a newer browser.";
}));
