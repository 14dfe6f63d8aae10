// The games that this browser knows. One is either kept in the database, under /games/NAME, or is a
// folder on the disk, of which the database has only the handle and the unsaved work.

/** @typedef {{name: string, root: string, time: number, id?: string, handle?: any, hasTrash?: boolean}} Game */

/** @type {(name: string) => Game} */
const keptGame = name => ({name, root: "/games/" + name, time: 0});

/** @type {(id: string, stored: {handle: any, time: number}) => Game} */
const folderGame = (id, {handle, time}) => ({name: handle.name, root: `/folders/${id}/${handle.name}`, time, id, handle});

/** @param {Game} game */
const addressOf = game => "#" + new URLSearchParams(game.id ? {folder: game.id} : {game: game.name});

/** @param {Game} game */
const trashOf = game => game.root + "/.cartty/trash";

/** The newest first. @returns {Promise<Game[]>} */
async function listGames() {
    if (!database) return [];
    const games = new Map(), folders = table("folders", "readonly");
    const [ids, stored] = await Promise.all([answerTo(folders.getAllKeys()), answerTo(folders.getAll())]);
    for (const [path, time] of /** @type {any[]} */ (await answerTo(table("files", "readonly").getAllKeys(keysWithin("/games"))))) {
        const name = path.split("/")[2], game = games.get(name) ?? keptGame(name);
        games.set(name, {...game, time: Math.max(game.time, time), hasTrash: game.hasTrash || isWithin(path, trashOf(game))});
    }
    return [...games.values(), ...ids.map((id, i) => folderGame(String(id), stored[i]))].sort((a, b) => b.time - a.time);
}

/** One that is a folder's name on any system. @param {string} text */
const plainName = text => [...text.replace(/[\u0000-\u001f\u007f/\\:*?"<>|]/g, " ")].slice(0, 48).join("").replace(/^[.\s]+|[.\s]+$/g, "") || "game";

/** It never has another's name. @param {string} wanted @returns {Promise<Game>} */
async function newGame(wanted) {
    const taken = new Set((await listGames()).filter(game => !game.id).map(game => game.name));
    let name = plainName(wanted);
    for (let number = 2; taken.has(name); number++) name = `${[...plainName(wanted)].slice(0, 44).join("")}-${number}`;
    navigator.storage?.persist?.(); // Or a browser that is short of room may clear it away.
    return keptGame(name);
}

/** What git, the workbench and a Mac leave in a folder is no part of a game. @param {string} path */
const isOwnFile = path => !/(^|\/)(\.git|\.cartty|\.cache|__MACOSX|\.DS_Store)(\/|$)/.test(path);

/**
 * Keeps them as a new game, without the folders that all of them lie in.
 * @param {string} name @param {LooseFile[]} files @returns {Promise<Game>}
 */
async function importGame(name, files) {
    let paths = files.map(({path}) => path.split("/").filter(part => part && part !== "."));
    const stray = files.find((_, i) => !paths[i].length || paths[i].includes("..") || /[\u0000-\u001f]/.test(paths[i].join()));
    if (stray) throw new Failure(`${stray.path} does not name a file within the game's folder. Leave it out.`);
    while (paths.length && paths.every(parts => parts.length > 1 && parts[0] === paths[0][0])) {
        name = paths[0][0];
        paths = paths.map(parts => parts.slice(1));
    }
    if (!paths.some(parts => parts.length === 1 && /^(main\.lua|cart\.ini|.*\.c)$/.test(parts[0]))) {
        throw new Failure("there is no main.lua or cart.ini at its top. Choose a game's own folder.");
    }
    if (!database && desk.game) throw new Failure("this browser keeps nothing, so the open game would be lost. Download its zip, and go back to Games first.");
    const game = await newGame(name);
    /** @type {Change[]} */
    const changes = files.map(({bytes, time}, i) => [`${game.root}/${paths[i].join("/")}`, fileOf(bytes, time)]);
    if (database) await browserStore(game.root).write(changes);
    else changes.forEach(applyChange);
    return game;
}

/** @param {any} handle A FileSystemDirectoryHandle. @returns {Promise<Game>} */
async function rememberFolder(handle) {
    // On Windows, Chromium has counted .ini among the kinds of file that no page may touch.
    if (await handle.getFileHandle("cart.ini").then(() => false, error => error instanceof TypeError)) {
        throw new Failure("this browser keeps cart.ini from pages, so the game cannot be edited in place. Drop the folder here, to work on a copy.");
    }
    let id = String(Date.now());
    for (const game of await listGames()) {
        if (game.id && await game.handle.isSameEntry(handle)) id = game.id;
    }
    const stored = {handle, time: Date.now()};
    if (database) await answerTo(table("folders", "readwrite").put(stored, id));
    return folderGame(id, stored);
}

/** @param {Game} game @param {string} folder The game's own, or its trash. */
async function deleteKept(game, folder) {
    if ((await heldLocks()).includes(OPEN_LOCK_NAME + game.root)) throw new Failure("it is open in another tab. Close that first.");
    await answerTo(table("files", "readwrite").delete(keysWithin(folder)));
}

/** A folder on the disk is left as it is. @param {Game} game */
async function forgetGame(game) {
    await deleteKept(game, game.root);
    if (game.id) await answerTo(table("folders", "readwrite").delete(game.id));
}

/** @param {string} name @param {string} folder @param {Change[]} entries Of which only that folder's own files go in. */
async function downloadZip(name, folder, entries) {
    const files = entries.filter(([path, entry]) => entry?.bytes && isWithin(path, folder) && isOwnFile(path.slice(folder.length)))
        .map(([path, {bytes, time}]) => ({path: name + path.slice(folder.length), bytes, time}));
    saveAs(name + ".zip", await writeZip(files.sort((a, b) => a.path < b.path ? -1 : 1)));
}

/** @param {File} file @returns {Promise<LooseFile>} */
async function readFile(file, path = file.name) {
    checkGameSize(1, file.size);
    return {path, bytes: new Uint8Array(await file.arrayBuffer()), time: Date.now()};
}

/** A dropped folder's files, with its own name in their paths. @param {any} folder @returns {Promise<LooseFile[]>} */
async function readDroppedFolder(folder) {
    const found = [], waiting = [folder];
    for (let bytes = 0, entry; (entry = waiting.pop());) {
        if (!isOwnFile(entry.name)) continue;
        if (entry.isFile) {
            const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
            checkGameSize(found.push({file, path: entry.fullPath.slice(1)}), bytes += file.size);
            continue;
        }
        const reader = entry.createReader();
        for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) waiting.push(...some);
    }
    return Promise.all(found.map(({file, path}) => readFile(file, path)));
}

