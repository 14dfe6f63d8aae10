// Keeps the open game's part of the tree the same as its stores. The program's writes go out at
// once. What another tab or another editor has written comes in now and then, and the program takes
// that as any change from outside.

/**
 * @typedef {object} Mount
 * @property {Store} store
 * @property {boolean} isDisk
 * @property {(path: string) => boolean} covers
 * @property {Map<string, number>} stamps Of the files, as they were last sent or received.
 * @property {number} writes How many have begun,
 * @property {number} waiting and have not ended.
 * @property {string} trouble Why the last one failed.
 */

const keeping = {
    /** @type {Mount[]} */
    mounts: [],
    sentChanges: -1,
    /** @type {bigint[]} Those of every tab. */
    locks: [],
};

/** @param {Store} store @param {(path: string) => boolean} covers */
function mount(store, covers, isDisk = false) {
    keeping.mounts.push({store, covers, isDisk, stamps: new Map(), writes: 0, waiting: 0, trouble: ""});
}

/** @param {Mount} each */
async function sendTo(each) {
    // The copy of unsaved work stays in the database until the save has reached the disk.
    const awaitsDisk = keeping.mounts.some(other => other !== each && other.isDisk && (other.waiting || other.trouble));
    const changes = changesSince(each.stamps, (path, entry) => Boolean(entry.bytes) && each.covers(path))
        .filter(([, file]) => file || !awaitsDisk);
    if (!changes.length) return;
    changes.forEach(change => noteChange(each.stamps, change));
    each.writes++;
    each.waiting++;
    try {
        await each.store.write(changes);
        each.trouble = "";
        if (each.isDisk) keeping.sentChanges = -1;
    } catch (error) {
        each.trouble = error?.name === "QuotaExceededError" ? "there is no more room." : error?.message ?? "the write was refused.";
        for (const [path] of changes) each.stamps.set(path, 0); // No file has it, so each is sent again.
    }
    each.waiting--;
    showKeeping();
}

/** The writes have been handed to the browser by the time that this returns its promise. */
function sendChanges() {
    keeping.sentChanges = tree.changes;
    return Promise.all(keeping.mounts.map(sendTo));
}

/** News that has crossed with a write may be stale, so it is left for the next look. @param {Mount} each */
async function receiveFrom(each) {
    const writes = each.writes;
    if (each.waiting) return;
    const news = await each.store.look();
    if (each.writes !== writes) return;
    for (const {path, version, file} of news) {
        if (!each.covers(path) || tree.entries.get(path)?.stamp !== each.stamps.get(path)) continue;
        applyChange([path, file]);
        if (file && !tree.entries.get(path)?.bytes) continue; // A folder has that name.
        noteChange(each.stamps, [path, file]);
        if (file) each.store.versions.set(path, version);
        else each.store.versions.delete(path);
    }
}

const LOCK_NAME = "cartty-workbench-", OPEN_LOCK_NAME = "cartty-open-";

/** Until the tab closes. A page that came by plain HTTP has no locks. @param {string} name */
const holdLock = name => void navigator.locks?.request(name, {mode: "shared"}, () => new Promise(() => {})).catch(() => {});

/** Those of every tab. @returns {Promise<string[]>} */
const heldLocks = async () => (await navigator.locks?.query().catch(() => null))?.held.map(({name}) => name) ?? [];

async function readLocks() {
    keeping.locks = (await heldLocks()).filter(name => name.startsWith(LOCK_NAME)).map(name => BigInt(name.slice(LOCK_NAME.length)));
}

const LOCKS = {
    page_lock: number => holdLock(LOCK_NAME + number),
    page_is_locked: (first, count) => keeping.locks.some(number => number >= first && number < first + count),
};

// A large folder is looked at less often. A look can fail while somebody else writes, and the next
// will do.
async function keepLooking() {
    const LEAST_PAUSE_MS = 500, beganMs = performance.now();
    await sendChanges();
    if (!document.hidden) await Promise.allSettled([readLocks(), ...keeping.mounts.map(receiveFrom)]);
    setTimeout(keepLooking, Math.min(LEAST_PAUSE_MS + 5 * (performance.now() - beganMs), 10 * LEAST_PAUSE_MS));
}

const keepingTrouble = () => keeping.mounts.find(each => each.trouble)?.trouble;

function showKeeping() {
    $("trouble").textContent = keepingTrouble() ? `Your work is not being kept: ${keepingTrouble()} Download the zip before you leave.` : "";
}

