// The order of the kit's parts within a tick.
#include "kit.h"

__attribute__((export_name("cart_phase"))) void cart_phase(CtPhase phase) {
    switch (phase) {
    case CT_PHASE_START:
        IF_LINKED(ct_systems_sort);
        IF_LINKED(ct_modules_start);
        break;
    case CT_PHASE_PRE:
        IF_LINKED(ct_movers_begin);
        IF_LINKED(ct_repeats_update);
        IF_LINKED(ct_actions_update);
        IF_LINKED(ct_timers_run);
        IF_LINKED(ct_scenes_enter);
        IF_LINKED(ct_hooks_begin);
        IF_LINKED(ct_systems_run, CT_PRE);
        break;
    case CT_PHASE_UPDATE:
        IF_LINKED(ct_scenes_tick);
        IF_LINKED(ct_systems_run, CT_UPDATE);
        IF_LINKED(ct_movers_prepare);
        break;
    case CT_PHASE_MOVED: IF_LINKED(ct_movers_slide); break;
    case CT_PHASE_POST: IF_LINKED(ct_systems_run, CT_POST); break;
    case CT_PHASE_DRAW:
        IF_LINKED(ct_camera_update);
        IF_LINKED(ct_scenes_draw);
        break;
    case CT_PHASE_END:
        IF_LINKED(ct_transition_step);
        IF_LINKED(ct_scenes_switch);
        IF_LINKED(ct_hooks_detach);
        break;
    case CT_PHASE_STOP: IF_LINKED(ct_modules_stop); break;
    }
}
