// Has the browser compile and run a cart's rewritten code: see kernel/vm/rewrite/rewriter.h.
// `coreExports` gives the core's exports, which do not exist yet when its imports are made.

/** @param {() => WebAssembly.Exports} coreExports */
function engineImports(coreExports) {
    /** @type {Map<number, Function>} The export `run` of each Vm, by its address. */
    const runs = new Map();
    return {
        /** @type {(vm: number, address: number, size: number) => boolean} */
        page_compile(vm, address, size) {
            const core = coreExports();
            runs.delete(vm);
            try {
                const module = new WebAssembly.Module(new Uint8Array(core.memory.buffer, address >>> 0, size));
                runs.set(vm, /** @type {any} */ (new WebAssembly.Instance(module, {core}).exports.run));
            } catch (error) {
                console.warn(`This game will run slowly, since the browser refused to compile it: ${error}`);
            }
            return runs.has(vm);
        },
        /** @type {(vm: number, index: number, type: number, fuel: number, overflowed: number) => number} */
        page_run(vm, index, type, fuel, overflowed) {
            try {
                return runs.get(vm)(index, type, fuel);
            } catch (error) {
                // Firefox has a class of its own for a stack that overflows.
                if (error instanceof RangeError || error.name === "InternalError") return overflowed;
                throw error;
            }
        },
    };
}
