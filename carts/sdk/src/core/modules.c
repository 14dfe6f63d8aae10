// The packer links a module after those that it uses, and constructors run in that order.
#include "kit.h"

NEEDS_PHASES;

static CtModule *newest;

void ct_add_module(CtModule *module) {
    module->next = newest;
    newest = module;
}

static void start_from_oldest(const CtModule *module) {
    if (module) {
        start_from_oldest(module->next);
        if (module->start) {
            module->start();
        }
    }
}

void ct_modules_start(void) {
    start_from_oldest(newest);
}

void ct_modules_stop(void) {
    for (const CtModule *module = newest; module; module = module->next) {
        if (module->stop) {
            module->stop();
        }
    }
}
