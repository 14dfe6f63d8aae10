// The worker: runs one command at a time, each in a fresh instance of the program, on its own copy
// of the tree. It answers with the outputs, and with what the command changed.

/** @type {WebAssembly.Module | undefined} */
let program;

/** @param {MessageEvent<{changes: Change[], args: Uint8Array, input: Uint8Array}>} event */
async function runCommand({data}) {
    const CRASHED = -2, EXIT_BAD = 1, OUTLET_MESSAGES = 2;
    data.changes.forEach(applyChange);
    const isShared = path => !isWithin(path, "/cache"), stamps = new Map(), printed = [[], [], []];
    changesSince(stamps, isShared).forEach(change => noteChange(stamps, change));
    let status = CRASHED;
    try {
        program ??= await WebAssembly.compile(tree.entries.get(SHIPPED + "/workbench.wasm").bytes);
        await startProgram(program, {
            page_hold_input: () => hold(data.input),
            page_print: (outlet, address, size) =>
                void printed[Math.max(outlet - OUTLET_MESSAGES, 0)].push(bytesAt(address, size).slice()),
        });
        status = core.web_main(giveBytes(data.args), data.args.length);
    } catch (error) {
        if (error instanceof Failure) status = (printed[0].push(encode(error.message + "\n")), EXIT_BAD);
        else console.error(error);
    }
    core = undefined;
    const outputs = await Promise.all(printed.map(async pieces => new Uint8Array(await new Blob(pieces).arrayBuffer())));
    postMessage({status, outputs, changes: status === CRASHED ? [] : changesSince(stamps, isShared)});
}

onmessage = runCommand;
