// The page's side of the worker, where commands wait their turn. So packing never holds up the
// editors, and an importer that crashes takes only its command along.

/** @typedef {{args: Uint8Array, input: Uint8Array, status: number, outputs: Uint8Array[]}} Rerun */

const RERUN_RUNS = -1, RERUN_CRASHED = -2;

const reruns = {
    /** @type {Map<number, Rerun>} */
    all: new Map(),
    count: 0,
    /** @type {Rerun | null} */
    running: null,
    /** @type {Worker | null} */
    worker: null,
    /** @type {Map<string, number>} Of the worker's tree. */
    stamps: new Map(),
    script: "",
};

function dismissWorker() {
    reruns.worker?.terminate();
    Object.assign(reruns, {worker: null, running: null, stamps: new Map()});
}

/** @param {{status: number, outputs: Uint8Array[], changes: Change[]}} answer */
function endRerun({status, outputs, changes}) {
    for (const change of changes) {
        // What was written here meanwhile is the newer.
        if (tree.entries.get(change[0])?.stamp === reruns.stamps.get(change[0])) applyChange(change);
        noteChange(reruns.stamps, change);
    }
    Object.assign(reruns.running, {status, outputs});
    reruns.running = null;
    if (status === RERUN_CRASHED) dismissWorker();
    startNextRerun();
}

function startNextRerun() {
    const next = [...reruns.all.values()].find(rerun => rerun.status === RERUN_RUNS);
    if (!next || reruns.running) return;
    if (!reruns.worker) {
        reruns.script ||= URL.createObjectURL(new Blob([tree.entries.get(SHIPPED + "/worker.js").bytes], {type: "text/javascript"}));
        reruns.worker = new Worker(reruns.script);
        reruns.worker.onmessage = event => endRerun(event.data);
        reruns.worker.onerror = () => reruns.running && endRerun({status: RERUN_CRASHED, outputs: [], changes: []});
    }
    const changes = changesSince(reruns.stamps, path => !/^\/data\/|\/\.cartty\/(unsaved|trash)\//.test(path));
    changes.forEach(change => noteChange(reruns.stamps, change));
    reruns.running = next;
    reruns.worker.postMessage({changes, args: next.args, input: next.input});
}

const RERUNS = {
    page_rerun(args, argsSize, input, inputSize) {
        const copies = {args: bytesAt(args, argsSize).slice(), input: bytesAt(input, inputSize).slice()};
        reruns.all.set(++reruns.count, {...copies, status: RERUN_RUNS, outputs: []});
        startNextRerun();
        return reruns.count;
    },
    page_rerun_status: number => reruns.all.get(number).status,
    page_hold_output: (number, output) => hold(reruns.all.get(number)?.outputs[output] ?? new Uint8Array(0)),
    page_rerun_close(number) {
        if (reruns.all.get(number) === reruns.running) dismissWorker();
        reruns.all.delete(number);
        startNextRerun();
    },
};

