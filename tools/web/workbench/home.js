// The first screen, which lists the games, and the ways for a game to come in.

/** Tells of a failure, with the name of what failed. @param {string} what @param {() => Promise<any>} work */
async function attempt(what, work) {
    try {
        await work();
    } catch (error) {
        if (error?.name !== "AbortError") $("problem").textContent = `${what}: ${error?.message ?? "the browser refused it."}`;
    }
}

/** A game is opened once in the life of a page, and the address names it for a reload. @param {Game} game */
async function goTo(game) {
    if (desk.game) return leaveFor(addressOf(game));
    if (game.handle && await game.handle.requestPermission({mode: "readwrite"}) !== "granted") {
        throw new Failure("the browser was not allowed to change this folder. Open it again, and allow that.");
    }
    await openDesk(game);
    history.pushState(null, "", addressOf(game));
}

/** @param {File} file */
const takeZip = file => attempt(file.name, async () =>
    goTo(await importGame(file.name.replace(/\.zip$/i, ""), await readZip((await readFile(file)).bytes, isOwnFile))));

/** A zip is a game. Anything else goes into the game that is open. @param {File[]} files */
async function takeFiles(files) {
    for (const file of files) {
        if (/\.zip$/i.test(file.name)) return takeZip(file);
        await attempt(file.name, async () => addFile(await readFile(file)));
    }
}

/** @param {any} folder A FileSystemDirectoryEntry. */
async function takeFolder(folder) {
    const files = await readDroppedFolder(folder);
    const isGame = files.some(({path}) => /^[^/]+\/(main\.lua|cart\.ini)$/.test(path));
    if (isGame || !desk.game) return goTo(await importGame(folder.name, files));
    files.filter(({path}) => !path.includes("/.")).forEach(addFile);
}

/** @param {DragEvent} event */
async function takeDrop(event) {
    event.preventDefault();
    $("problem").textContent = "";
    const items = [...event.dataTransfer.items].filter(item => item.kind === "file");
    for (const [entry, file] of items.map(item => /** @type {const} */ ([item.webkitGetAsEntry(), item.getAsFile()]))) {
        await (entry?.isDirectory ? attempt(entry.name, () => takeFolder(entry)) : takeFiles([file]));
    }
}

/** @param {string} tag @param {object} properties @param {...Node} children */
function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** @param {Game} game */
function rowOf(game) {
    const button = (textContent, work, className = "") => element("button", {textContent, className, onclick: () => attempt(game.name, work)});
    const zip = async (name, folder) => downloadZip(name, folder, (await browserStore(game.root).look()).map(({path, file}) => [path, file]));
    const empty = async () => confirm(`Empty the trash of ${game.name} for good?`) && (await deleteKept(game, trashOf(game)), showGames());
    const trash = game.hasTrash ? [button("Trash", () => zip(game.name + "-trash", trashOf(game)), "trash"), button("Empty it", empty)] : [];
    const question = game.id ? `Forget ${game.name}? The folder stays on the disk, but its unsaved changes are lost.` :
        `Delete ${game.name} for good? Unless you have its zip, there is no other copy.`;
    const forget = async () => confirm(question) && (await forgetGame(game), showGames());
    const when = new Date(game.time).toLocaleString(undefined, {dateStyle: "medium", timeStyle: "short"});
    return element("li", {}, button(game.name, () => goTo(game), "name"),
        element("span", {textContent: game.id ? "a folder on the disk" : when}),
        ...game.id ? [button("Forget", forget)] : [button("Zip", () => zip(game.name, game.root), "zip"), ...trash, button("Delete", forget, "delete")]);
}

async function showGames() {
    const games = await listGames();
    $("games").replaceChildren(...games.map(rowOf));
    $("kept").hidden = !games.length;
}

function showLicences() {
    $("licences").replaceChildren(...[...tree.names.get(SHIPPED + "/licences")].map(name => element("details", {},
        element("summary", {textContent: name}),
        element("pre", {textContent: new TextDecoder().decode(tree.entries.get(`${SHIPPED}/licences/${name}`).bytes)}))));
}

/** @param {string} accept */
function pickFiles(accept) {
    const picker = /** @type {HTMLInputElement} */ ($("picker"));
    Object.assign(picker, {accept, multiple: !accept, value: ""}).click();
}

function wireHome() {
    $("new").onsubmit = event => {
        event.preventDefault();
        attempt("The new game", async () => goTo(await newGame($("new-name").value || $("new-name").placeholder)));
    };
    $("open-zip").onclick = () => pickFiles(".zip");
    $("open-folder").hidden = !("showDirectoryPicker" in window);
    $("open-folder").onclick = () => attempt("The folder", async () => goTo(await rememberFolder(await window.showDirectoryPicker({mode: "readwrite"}))));
    $("picker").onchange = () => takeFiles([...$("picker").files]);
    $("credits").addEventListener("toggle", showLicences, {once: true});
    $("problem").onclick = () => $("problem").textContent = "";
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", takeDrop);
    addEventListener("focus", () => desk.game || showGames());
}

async function showHome() {
    await showGames();
    $("home").hidden = false;
    $("new-name").focus();
}

