// Follows core.js and engine.js of tools/web, and runs check_rewriter.c. Files come in base64.
async function checkRewriter({probe, spec, firstSeed, randomModules, modules, cases}) {
    let printed = "";
    const write = (file, parts, count, written) => {
        const words = new Uint32Array(core.memory.buffer, parts, 2 * count);
        let size = 0;
        for (let i = 0; i < words.length; i += 2) {
            printed += textAt(words[i], words[i + 1]);
            size += words[i + 1];
        }
        new Uint32Array(core.memory.buffer, written, 1)[0] = size;
        return 0;
    };
    const BAD_FILE = 8, refuse = () => BAD_FILE;
    const system = {fd_write: write, fd_close: refuse, fd_seek: refuse, fd_fdstat_get: refuse};
    const imports = {env: engineImports(() => core), wasi_snapshot_preview1: system};
    core = (await WebAssembly.instantiate(bytesOf(atob(probe)), imports)).instance.exports;
    core.__wasm_call_ctors();
    console.warn = text => printed += text + "\n";

    // In pieces, so that the page goes on answering.
    const AT_ONCE = 10, checks = [core.check_blits];
    if (spec) checks.push(() => core.check_spec(...put(bytesOf(atob(spec)))));
    for (let done = 0; done < randomModules; done += AT_ONCE) {
        checks.push(() => core.check_seeds(firstSeed + done, AT_ONCE, cases));
    }
    modules.forEach((module, i) => checks.push(() => core.check_module(...put(bytesOf(atob(module))), i, 10 * cases)));
    let ok = true;
    for (window.checksDone = 0; ok && checksDone < checks.length; checksDone++) {
        ok = checks[checksDone]();
        await new Promise(resume => setTimeout(resume));
    }
    core.check_report();
    return printed + (ok ? "all is well" : `check ${checksDone} failed`);
}
