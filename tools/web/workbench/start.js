// Unpacks the page's parts, and opens the game that the address names, or else the list of them.

async function openNamedGame() {
    const address = new URLSearchParams(location.hash.slice(1));
    if (address.has("game")) return openDesk(keptGame(plainName(address.get("game"))));
    const game = (await listGames()).find(({id}) => id === address.get("folder"));
    // Only a click can ask for the permission again.
    if (await game?.handle.queryPermission({mode: "readwrite"}) === "granted") await openDesk(game);
}

async function start() {
    for (const {path, bytes} of await readZip(bytesOf(atob($("parts").textContent)), () => true)) putEntry(`${SHIPPED}/${path}`, fileOf(bytes));
    makeFolder(DOWNLOADS);
    desk.program = WebAssembly.compile(tree.entries.get(SHIPPED + "/workbench.wasm").bytes);
    await Promise.all([desk.program, openDatabase().catch(() => $("denied").hidden = false)]);
    wireHome();
    addEventListener("popstate", () => location.reload());
    await attempt("The game cannot be opened", openNamedGame);
    if (!desk.game) await showHome();
    window.cartty = {
        text: () => desk.isRunning ? stringAt(call("text")) : "",
        isPlaying: () => desk.isRunning && Boolean(call("is_playing")),
        ticks: () => call("ticks"),
        engine: () => stringAt(call("engine")),
        isKept: () => keeping.sentChanges === tree.changes && keeping.mounts.every(each => !each.waiting && !each.trouble),
    };
}

addEventListener("DOMContentLoaded", () => start().catch(error => {
    $("problem").textContent = `The workbench cannot start: ${error.message} Download it again, or try a newer browser.`;
}));
