// The program's files, in memory and by absolute path. A file's bytes are never changed, only
// replaced, and each version has a stamp of its own. So whoever keeps a copy of the tree, as the
// worker and the stores do, need only remember stamps to learn what has changed.

/** @typedef {{bytes: Uint8Array | null, stamp: number, time: number}} Entry A folder has no bytes. */
/** @typedef {[string, Entry | null]} Change A path, and what is there now. */

const tree = {
    /** @type {Map<string, Entry>} */
    entries: new Map([["/", {bytes: null, stamp: 1, time: 0}]]),
    /** @type {Map<string, Set<string>>} What each folder holds. */
    names: new Map([["/", new Set()]]),
    changes: 0,
};

/** @param {string} path */
const folderOf = path => path.slice(0, path.lastIndexOf("/")) || "/";
/** @param {string} path */
const nameOf = path => path.slice(path.lastIndexOf("/") + 1);
/** @param {string} path @param {string} folder */
const isWithin = (path, folder) => path.startsWith(folder + "/");

/** @type {(bytes: Uint8Array, time?: number) => Entry} */
const fileOf = (bytes, time = Date.now()) => ({bytes, time, stamp: 2 + Math.floor(Math.random() * 2 ** 52)});

/** Makes the folders above it too. False if something of the other kind is in the way. @param {string} path @param {Entry} entry */
function putEntry(path, entry) {
    const old = tree.entries.get(path), above = folderOf(path);
    if (old ? !old.bytes !== !entry.bytes : !makeFolder(above)) return false;
    if (old && !old.bytes) return true;
    tree.entries.set(path, entry);
    tree.names.get(above).add(nameOf(path));
    if (!entry.bytes) tree.names.set(path, new Set());
    tree.changes++;
    return true;
}

/** @type {(path: string) => boolean} */
const makeFolder = path => putEntry(path, {bytes: null, stamp: 1, time: Date.now()});

/** A folder stays unless it is empty. @param {string} path */
function deleteEntry(path) {
    if (path === "/" || !tree.entries.has(path) || tree.names.get(path)?.size) return;
    tree.entries.delete(path);
    tree.names.delete(path);
    tree.names.get(folderOf(path)).delete(nameOf(path));
    tree.changes++;
}

/** @param {Change} change */
function applyChange([path, entry]) {
    if (entry) putEntry(path, entry);
    else deleteEntry(path);
}

/**
 * How the tree differs from some stamps. What has gone comes first, each before its folder.
 * @param {Map<string, number>} stamps @param {(path: string, entry: Entry) => boolean} counts
 * @returns {Change[]}
 */
function changesSince(stamps, counts) {
    const isThere = path => tree.entries.has(path) && counts(path, tree.entries.get(path));
    const gone = [...stamps.keys()].filter(path => !isThere(path)).sort().reverse();
    const newer = [...tree.entries].filter(([path, entry]) => entry.stamp !== stamps.get(path) && counts(path, entry));
    return [...gone.map(path => /** @type {Change} */ ([path, null])), ...newer];
}

/** @param {Map<string, number>} stamps @param {Change} change */
function noteChange(stamps, [path, entry]) {
    if (entry) stamps.set(path, entry.stamp);
    else stamps.delete(path);
}

/** It follows from the names alone, so that copies of the tree agree on it. @param {string} folder */
function stampOfFolder(folder) {
    let sum = 1;
    for (const name of tree.names.get(folder)) {
        let hash = 0x811C9DC5;
        for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
        sum += hash >>> 0;
    }
    return sum;
}

