// The open game: its frames, the bar above it, and leaving it. See workbench.h.
const desk = {
    /** @type {Game | null} */
    game: null,
    /** @type {Promise<WebAssembly.Module> | null} */
    program: null,
    isRunning: false,
    lastFrameMs: 0,
};

/** @param {LooseFile} file */
function addFile({path, bytes}) {
    if (!desk.isRunning) throw new Failure("this is neither a zip nor a folder. To use it in a game, open that first.");
    const addresses = [encode(path), bytes].map(giveBytes);
    call("add_file", ...addresses, bytes.length);
    addresses.forEach(address => core.free(address));
    typist.focus();
}

// Exports and screenshots.
function passDownloads() {
    for (const name of [...tree.names.get(DOWNLOADS)]) {
        const path = `${DOWNLOADS}/${name}`;
        saveAs(name, tree.entries.get(path).bytes);
        deleteEntry(path);
    }
}

function keepNow() {
    if (desk.isRunning) call("keep");
    return sendChanges();
}

/** @param {string} address */
async function leaveFor(address) {
    await keepNow();
    while (keeping.mounts.some(each => each.waiting)) await new Promise(resolve => setTimeout(resolve, 20));
    history.pushState(null, "", address);
    location.reload();
    // The author may choose to stay, when work is not being kept.
    if (keepingTrouble()) setTimeout(() => history.replaceState(null, "", addressOf(desk.game)), 1000);
}

/** @param {number} nowMs */
function frame(nowMs) {
    const LONGEST_MS = 250;
    try {
        readPads();
        const goesOn = call("frame");
        canvas.style.cursor = call("hides_cursor") ? "none" : "";
        playSound(Math.min(nowMs - desk.lastFrameMs, LONGEST_MS));
        desk.lastFrameMs = nowMs;
        passDownloads();
        if (keeping.sentChanges !== tree.changes) sendChanges();
        if (!goesOn) leaveFor("#");
        requestAnimationFrame(frame);
    } catch (error) {
        console.error(error);
        desk.isRunning = false;
        $("problem").textContent = `The workbench has stopped: ${error.message} Reload the page, and it will offer your unsaved work back.`;
    }
}

/** @param {Game} game */
async function mountGame(game) {
    const unsaved = game.root + "/.cartty/unsaved";
    keeping.mounts = [];
    if (game.handle) mount(folderStore(game.root, game.handle), path => isWithin(path, game.root) && !isWithin(path, unsaved), true);
    const inDatabase = game.handle ? unsaved : game.root;
    // The packer's definitions are for other editors, which cannot look in here.
    mount(browserStore(inDatabase), path => isWithin(path, inDatabase) && folderOf(path) !== game.root + "/.cartty");
    makeFolder(game.root);
    await Promise.all([readLocks(), ...keeping.mounts.slice(0, database ? undefined : -1).map(receiveFrom)]);
}

/** @param {Game} game */
function wireBar(game) {
    const wire = (id, work) => $(id).onclick = () => (typist.focus(), attempt(game.name, async () => work()));
    wire("back", () => leaveFor("#"));
    wire("add", () => pickFiles(""));
    wire("page", () => call("export", true));
    wire("cart", () => call("export", false));
    wire("zip", () => (!desk.isRunning || call("save")) && downloadZip(game.name, game.root, [...tree.entries]));
    $("title").textContent = game.name;
    if (IS_MAC) $("hint").textContent = "The browser keeps Command-N, T, W and Q, so hold Ctrl for those.";
    document.title = `${game.name} - Cartty`;
}

/** @param {Game} game */
async function openDesk(game) {
    await mountGame(game);
    const print = (_, address, size) => console.log(textAt(address, size).trimEnd());
    await startProgram(await desk.program, {...RERUNS, ...LOCKS, ...SCREEN, ...engineImports(() => core), page_print: print});
    web = core.web_open(giveBytes(encode(game.root)));
    Object.assign(desk, {game, isRunning: true});
    holdLock(OPEN_LOCK_NAME + game.root);
    $("problem").textContent = "";
    $("home").hidden = true;
    $("desk").hidden = false;
    wireBar(game);
    listen();
    fitCanvas();
    new ResizeObserver(fitCanvas).observe($("stage"));
    document.addEventListener("visibilitychange", keepNow);
    addEventListener("pagehide", keepNow);
    addEventListener("beforeunload", event => {
        keepNow();
        if (keepingTrouble() || keeping.mounts.some(each => each.isDisk && each.waiting)) event.preventDefault();
    });
    keepLooking();
    requestAnimationFrame(frame);
}

