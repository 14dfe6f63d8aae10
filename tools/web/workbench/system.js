// What the program has in the place of a system, in the page and in its worker alike: see
// tools/os/web/workbench/script.h.
const SHIPPED = "/cartty", DOWNLOADS = "/downloads";

/** The program has given up, and its message is for the author. */
class Failure extends Error {}

let held = new Uint8Array(0);

/** @param {Uint8Array} bytes */
const hold = bytes => (held = bytes).length;
/** @param {string} text */
const encode = text => new TextEncoder().encode(text);
/** @param {string} path */
const hasFolderAbove = path => tree.names.has(folderOf(path));

const FILES = {
    page_facts(address, facts) {
        const FILE_PLAIN = 1, FILE_DIRECTORY = 2, path = stringAt(address), entry = tree.entries.get(path);
        if (!entry) return;
        new Float64Array(core.memory.buffer, facts >>> 0, 4).set(entry.bytes ?
            [FILE_PLAIN, entry.bytes.length, entry.time / 1000, entry.stamp] :
            [FILE_DIRECTORY, 0, entry.time / 1000, stampOfFolder(path)]);
    },
    page_copy(path, offset, into, room) {
        const part = tree.entries.get(stringAt(path))?.bytes?.subarray(offset, offset + (room >>> 0)) ?? [];
        bytesAt(into, part.length).set(part);
        return part.length;
    },
    page_put: (path, address, size) =>
        hasFolderAbove(stringAt(path)) && putEntry(stringAt(path), fileOf(bytesAt(address, size).slice())),
    page_make_folder: path => makeFolder(stringAt(path)),
    page_move(from, to) {
        const path = stringAt(from), newPath = stringAt(to), bytes = tree.entries.get(path)?.bytes;
        const isMoved = Boolean(bytes) && hasFolderAbove(newPath) && putEntry(newPath, fileOf(bytes));
        if (isMoved && path !== newPath) deleteEntry(path);
        return isMoved;
    },
    page_delete: path => deleteEntry(stringAt(path)),
    page_hold_names: path => hold(encode([...tree.names.get(stringAt(path)) ?? []].map(name => name + "\0").join(""))),
    page_give_held: into => bytesAt(into, held.length).set(held),
};

const ESCAPE = Symbol("escape");

const WAYS_OUT = {
    page_fail(message) {
        throw new Failure(stringAt(message));
    },
    page_escape() {
        throw ESCAPE;
    },
    page_try(work, user) {
        try {
            core.script_call(work, user);
            return true;
        } catch (error) {
            if (error !== ESCAPE) throw error;
            return false;
        }
    },
};

// The C library asks WASI for expat's variables and random numbers. Anything else is refused.
const WASI_ANSWERS = {
    environ_sizes_get: (count, size) => ([count, size].forEach(address => bytesAt(address, 4).fill(0)), 0),
    random_get: (into, size) => (CLOCK.page_random(into, size), 0),
};
const WASI_BAD_DESCRIPTOR = 8;
const WASI = new Proxy(WASI_ANSWERS, {get: (answers, name) => answers[name] ?? (() => WASI_BAD_DESCRIPTOR)});

/**
 * The page and the worker each need only some of the imports.
 * @param {WebAssembly.Module} module @param {Object<string, Function>} own
 */
async function startProgram(module, own) {
    const env = {...CLOCK, ...FILES, ...WAYS_OUT, ...own};
    for (const {name} of WebAssembly.Module.imports(module)) {
        env[name] ??= () => {
            throw new Error(`${name} cannot be called here`);
        };
    }
    core = (await WebAssembly.instantiate(module, {env, wasi_snapshot_preview1: WASI})).exports;
    core.__wasm_call_ctors();
}

/** Copies them to the program's heap, with a zero after them. @param {Uint8Array} bytes @returns {number} */
function giveBytes(bytes) {
    const address = core.malloc(bytes.length + 1);
    if (!address) throw new Failure("the browser has no more memory.");
    bytesAt(address, bytes.length).set(bytes);
    bytesAt(address, bytes.length + 1)[bytes.length] = 0;
    return address;
}

