#include "tools/workbench/measure/trace.h"

enum { LONGEST_EVENT_BYTES = 256 };

bool trace_open(Trace *trace, const char *path, int64_t now_ns, Error *err) {
    trace->origin_ns = now_ns;
    trace->waiting = TEXT_OVER(trace->buffer);
    text_add(
        &trace->waiting,
        "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"cartty\"}}");
    return trace->is_open = new_file_open(&trace->file, path, err);
}

static void flush(Trace *trace) {
    new_file_write(&trace->file, trace->buffer, trace->waiting.length);
    trace->waiting = TEXT_OVER(trace->buffer);
}

static void add_microseconds(Trace *trace, const char *key, int64_t ns) {
    text_add(&trace->waiting, ",\"%s\":%lld.%03d", key, (long long)(ns / 1000), (int)(ns % 1000));
}

static void begin_event(Trace *trace, char kind, const char *name, int64_t at_ns) {
    if (trace->waiting.length + LONGEST_EVENT_BYTES > sizeof trace->buffer) {
        flush(trace);
    }
    text_add(&trace->waiting, ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":1,\"name\":\"%s\"", kind, name);
    add_microseconds(trace, "ts", at_ns - trace->origin_ns);
}

void trace_slice(Trace *trace, const char *name, int64_t start_ns, int64_t end_ns) {
    if (trace->is_open) {
        begin_event(trace, 'X', name, start_ns);
        add_microseconds(trace, "dur", end_ns - start_ns);
        text_add(&trace->waiting, "}");
    }
}

void trace_counter(Trace *trace, const char *name, int64_t at_ns, uint64_t value) {
    if (trace->is_open) {
        begin_event(trace, 'C', name, at_ns);
        text_add(&trace->waiting, ",\"args\":{\"used\":%llu}}", (unsigned long long)value);
    }
}

bool trace_finish(Trace *trace, Error *err) {
    if (!trace->is_open) {
        return true;
    }
    trace->is_open = false;
    text_add(&trace->waiting, "\n]}\n");
    flush(trace);
    return new_file_commit(&trace->file, err);
}
