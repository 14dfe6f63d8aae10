// Keeps the open game's part of the tree the same as its stores. The program's writes go out at
// once. What another tab or another editor has written comes in now and then, and the program takes
// that as any change from outside.

/**
 * @typedef {object} Mount
 * @property {Store} store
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
function mount(store, covers) {
    keeping.mounts.push({store, covers, stamps: new Map(), writes: 0, waiting: 0, trouble: ""});
}

/** @param {Mount} each */
async function sendTo(each) {
    const changes = changesSince(each.stamps, (path, entry) => Boolean(entry.bytes) && each.covers(path));
    if (!changes.length) return;
    changes.forEach(change => noteChange(each.stamps, change));
    each.writes++;
    each.waiting++;
    try {
        await each.store.write(changes);
        each.trouble = "";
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

const LOCK_NAME = "cartty-workbench-";

async function readLocks() {
    const {held = []} = await navigator.locks?.query().catch(() => ({})) ?? {};
    keeping.locks = held.filter(({name}) => name.startsWith(LOCK_NAME)).map(({name}) => BigInt(name.slice(LOCK_NAME.length)));
}

const LOCKS = {
    page_lock: number => void navigator.locks?.request(LOCK_NAME + number, () => new Promise(() => {})).catch(() => {}),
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

