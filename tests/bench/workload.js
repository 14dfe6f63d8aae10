// Times one workload in V8, with none of the console's checks, and prints seconds and the result.
// Usage: node [--liftoff-only | --no-liftoff] workload.js MODULE NAME FRAMES
const [path, name, frames] = process.argv.slice(2);
const { exports: workloads } = new WebAssembly.Instance(new WebAssembly.Module(require("fs").readFileSync(path)));
let best = Infinity;
let result = 0;
for (let round = 0; round < 7; round++) {
    const start = process.cpuUsage();
    result = workloads[name](Number(frames)) >>> 0;
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1e6);
}
console.log(best, result);
