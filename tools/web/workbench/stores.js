// The two places where a part of the tree is kept: the browser's database, and a folder on the
// disk. Others may write to either, and a version that loses to another goes to the game's trash.
// docs/stored-files.md describes the database.

/**
 * @typedef {{path: string, version: any, file: Entry | null}} News
 * @typedef {object} Store
 * @property {Map<string, any>} versions What it last knew of each file. Whoever takes in news sets them.
 * @property {() => Promise<News[]>} look How the files now differ from those.
 * @property {(changes: Change[]) => Promise<void>} write
 */

/** @type {IDBDatabase | null} Null where the browser keeps nothing for this page. */
let database = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
});

/** @param {IDBTransaction} transaction @returns {Promise<void>} */
const endOf = transaction => new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
});

async function openDatabase() {
    const request = indexedDB.open("cartty-workbench", 1);
    request.onupgradeneeded = () => ["files", "folders"].forEach(name => request.result.createObjectStore(name));
    database = await answerTo(request);
    database.onversionchange = () => database.close();
}

/** @param {"files" | "folders"} name @param {IDBTransactionMode} mode */
function table(name, mode) {
    if (!database) throw new Failure("this browser keeps nothing for this page.");
    return database.transaction(name, mode).objectStore(name);
}

/** "0" is the character after the slash. @param {string} folder */
const keysWithin = folder => IDBKeyRange.bound([folder + "/"], [folder + "0"], false, true);

/** @param {string} root @param {string} path */
const trashPath = (root, path) => `${root}/.cartty/trash/${Date.now()}-${Math.floor(Math.random() * 1e6)}-${nameOf(path)}`;

/** The workbench's own notes, which nobody misses. @param {string} path */
const isNote = path => path.includes("/.cartty/");

/**
 * A file's key is its path, its time and its stamp. A write adds one key and deletes the one that
 * it knew, so it need not read first, and can be sent as the tab closes. When two tabs have written
 * at once there are two keys.
 * @param {string} root @returns {Store}
 */
function browserStore(root) {
    const versions = new Map();

    async function look() {
        const files = table("files", "readwrite"), latest = new Map(), losers = [];
        for (const key of await answerTo(files.getAllKeys(keysWithin(root)))) {
            if (latest.has(key[0])) losers.push(latest.get(key[0]));
            latest.set(key[0], key);
        }
        for (const key of losers) {
            if (!isNote(key[0])) {
                files.put(await answerTo(files.get(key)), [trashPath(root, key[0]), key[1], key[2]]);
                note(`Two tabs saved ${nameOf(key[0])} at once. The earlier version is in the game's trash.`);
            }
            files.delete(key);
        }
        const newer = [...latest].filter(([path, key]) => versions.get(path)?.[2] !== key[2]);
        const news = await Promise.all(newer.map(async ([path, version]) =>
            ({path, version, file: fileOf(await answerTo(files.get(version)), version[1])})));
        const gone = [...versions.keys()].filter(path => !latest.has(path));
        return [...gone.map(path => ({path, version: undefined, file: null})), ...news];
    }

    async function write(changes) {
        const files = table("files", "readwrite"), before = new Map(versions);
        for (const [path, file] of changes) {
            if (versions.has(path)) files.delete(versions.get(path));
            versions.delete(path);
            if (!file) continue;
            versions.set(path, [path, file.time, file.stamp]);
            files.put(file.bytes, versions.get(path));
        }
        files.transaction.commit();
        await endOf(files.transaction).catch(error => {
            changes.forEach(([path]) => before.has(path) ? versions.set(path, before.get(path)) : versions.delete(path));
            throw error;
        });
    }

    return {versions, look, write};
}

/**
 * Hidden folders, such as .git, are never read.
 * @param {string} root @param {FileSystemDirectoryHandle} handle @returns {Store}
 */
function folderStore(root, handle) {
    const versions = new Map(), versionOf = file => `${file.lastModified} ${file.size}`;
    let turn = Promise.resolve();

    async function list(folder, path, found) {
        for await (const [name, entry] of folder.entries()) {
            if (entry.kind === "directory") {
                if (!name.startsWith(".")) await list(entry, `${path}/${name}`, found);
            } else if (!name.endsWith(".crswap")) { // Chromium's, while it writes.
                const file = await entry.getFile();
                found.files.set(`${path}/${name}`, file);
                checkGameSize(found.files.size, found.bytes += file.size);
            }
        }
        return found.files;
    }

    async function look() {
        const files = await list(handle, root, {files: new Map(), bytes: 0});
        const news = [...versions.keys()].filter(path => !files.has(path)).map(path => ({path, version: undefined, file: null}));
        for (const [path, file] of files) {
            if (versions.get(path) === versionOf(file)) continue;
            news.push({path, version: versionOf(file), file: fileOf(new Uint8Array(await file.arrayBuffer()), file.lastModified)});
        }
        return news;
    }

    async function writeOne(path, bytes) {
        let folder = handle;
        for (const name of path.slice(root.length + 1).split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(name, {create: true});
        const entry = await folder.getFileHandle(nameOf(path), {create: true}), old = await entry.getFile();
        if (old.size && !isNote(path) && versionOf(old) !== versions.get(path)) await writeOne(trashPath(root, path), await old.arrayBuffer());
        if (bytes) {
            const stream = await entry.createWritable();
            await stream.write(bytes);
            await stream.close();
            if (!isNote(path)) versions.set(path, versionOf(await entry.getFile()));
        } else {
            await folder.removeEntry(nameOf(path));
            versions.delete(path);
        }
    }

    // A file that is moved is written before its old name goes. But if only its letter case has
    // changed, the disk may take the two names for one. After a failure the rest are still written,
    // but nothing is removed.
    async function writeAll(changes) {
        const written = new Set(changes.filter(([, file]) => file).map(([path]) => path.toLowerCase()));
        const rank = ([path, file]) => file ? 1 : written.has(path.toLowerCase()) ? 0 : 2;
        let failure;
        for (const [path, file] of [...changes].sort((a, b) => rank(a) - rank(b))) {
            try {
                if (file || !failure) await writeOne(path, file?.bytes);
            } catch (error) {
                failure ??= new Failure(`${path.slice(root.length + 1)}: ${error.message}`);
            }
        }
        if (failure) throw failure;
    }

    return {versions, look, write: changes => turn = turn.catch(() => {}).then(() => writeAll(changes))};
}

