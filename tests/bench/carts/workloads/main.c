// Runs one workload a tick, between two lines of the log.
#include <cartty.h>

#include "../../kernels.c" // NOLINT(bugprone-suspicious-include)

static const struct {
    const char *name;
    uint32_t (*run)(uint32_t frames);
    uint32_t frames;
} WORKLOADS[] = {
#define WORKLOAD(name, frames) {#name, name, frames},
#include "../../workloads.def"
};

void cart_tick(void) {
    uint32_t i = ct_ticks() % (sizeof WORKLOADS / sizeof WORKLOADS[0]);
    ct_log("start");
    uint32_t result = WORKLOADS[i].run(WORKLOADS[i].frames);
    ct_log("%s %u", WORKLOADS[i].name, (unsigned)result);
}
