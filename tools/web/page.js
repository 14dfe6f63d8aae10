// The picture, the frames and the start.

// Whole device pixels for each of the game's, unless that would waste much of a small screen.
function fit() {
    const stage = $("stage"), density = devicePixelRatio;
    const most = density * Math.min(stage.clientWidth / canvas.width, stage.clientHeight / canvas.height);
    const scale = (Math.floor(most) > 0.75 * most ? Math.floor(most) : most) / density;
    canvas.style.width = canvas.width * scale + "px";
    canvas.style.height = canvas.height * scale + "px";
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
    const url = URL.createObjectURL(new Blob([bytesAt(address, size)]));
    Object.assign(document.createElement("a"), {href: url, download: CART_ID + ".replay"}).click();
    setTimeout(() => URL.revokeObjectURL(url), 60000);
}

let lastFrameMs = null;

function frame(nowMs) {
    const LONGEST_MS = 250, hadEnding = game.ending !== null;
    readPads();
    const wantsMenu = !call("frame", nowMs, menuIsOpen(), game.runsBack && !menuIsOpen());
    if (!game.isAsking && (wantsMenu || (game.ending !== null && !hadEnding))) openMenu();
    $("stage").style.cursor = call("hides_cursor") ? "none" : "";
    playSound(Math.min(nowMs - (lastFrameMs ?? nowMs), LONGEST_MS));
    lastFrameMs = nowMs;
    requestAnimationFrame(frame);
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
    ];
    const tell = (news, address, size) => void hearers[news](textAt(address, size));
    const env = {page_show: show, page_download: download, page_tell: tell, ...SYSTEM, ...engineImports(() => core)};
    core = (await WebAssembly.instantiate(await unpack($("core")), {env})).instance.exports;
    web = core.web_open(...put(await unpack($("cart"))), BLOCK_BYTES);
    if (!web) throw new Error(failure);
    document.addEventListener("visibilitychange", () => call("set_hidden", document.hidden));
    addEventListener("pagehide", () => call("set_hidden", true));
    listen();
    wireMenu();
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
