#include "kernel/base/jobs.h"

// Slices that may all run at once.
typedef struct {
    void *user;
    uint32_t reads;
    uint32_t writes;
    bool is_heavy;
    uint32_t count;
    struct {
        const Job *job;
        Slice slice;
    } tasks[JOBS_MAX_AT_ONCE];
} Wave;

uint32_t jobs_slices(const Workers *workers, uint64_t amount, uint32_t least_each) {
    uint32_t slices = workers ? min_u32(workers->threads, JOBS_MAX_THREADS) : 1;
    while (slices > 1 && amount < (uint64_t)slices * least_each) {
        slices--;
    }
    return slices;
}

static void run_task(void *user, uint32_t number) {
    const Wave *wave = user;
    wave->tasks[number].job->run(wave->user, wave->tasks[number].slice);
}

static void run_wave(const Workers *workers, Wave *wave) {
    if (workers && wave->is_heavy) {
        workers->share(workers, run_task, wave, wave->count);
    } else {
        for (uint32_t number = 0; number < wave->count; number++) {
            run_task(wave, number);
        }
    }
    wave->reads = wave->writes = wave->count = 0;
    wave->is_heavy = false;
}

static uint32_t slice_start(const Job *job, uint32_t number) {
    return (uint32_t)((uint64_t)job->count * number / job->slices);
}

void jobs_run(const Workers *workers, const Job *jobs, uint32_t count, void *user) {
    Wave wave = {.user = user};
    for (const Job *job = jobs; job < jobs + count; job++) {
        ENSURE(job->slices >= 1 && job->slices <= JOBS_MAX_THREADS);
        if ((job->writes & (wave.reads | wave.writes)) || (job->reads & wave.writes) ||
            wave.count + job->slices > JOBS_MAX_AT_ONCE) {
            run_wave(workers, &wave);
        }
        wave.reads |= job->reads;
        wave.writes |= job->writes;
        wave.is_heavy |= job->slices > 1;
        for (uint32_t i = 0; i < job->slices; i++, wave.count++) {
            wave.tasks[wave.count].job = job;
            wave.tasks[wave.count].slice = (Slice){i, slice_start(job, i), slice_start(job, i + 1)};
        }
    }
    run_wave(workers, &wave);
}
