#include "kernel/host/host.h"

#include "kernel/host/handlers.h"

const HostCall HOST_CALLS[] = {
#define GROUP(title)
#define INT(name) "i"
#define FLOAT(name) "f"
#define WORD(type, name) "i"
#define VOID false
#define RETURNS(type) true
#define CALL(name, result, params, ...) {#name, "" params, result, host_##name},
#include "kernel/host/calls.def"
};

const uint32_t HOST_CALL_COUNT = COUNT_OF(HOST_CALLS);

static bool has_type(const HostCall *call, const FunctionType *type) {
    Bytes params = bytes_of_string(call->params);
    bool same = params.size == type->params.size && type->results.size == call->has_result &&
                (!call->has_result || type->results.data[0] == TYPE_I32);
    for (uint32_t i = 0; same && i < params.size; i++) {
        same = type->params.data[i] == (params.data[i] == 'f' ? TYPE_F32 : TYPE_I32);
    }
    return same;
}

static bool wrong_type(const HostCall *call, Error *err) {
    char buffer[128];
    Text type = TEXT_OVER(buffer);
    for (const char *param = call->params; *param; param++) {
        text_add(&type, " %c32", *param);
    }
    return error_set(err, ERR_CODE_IMPORT,
                     "the code imports '" HOST_MODULE ".%s' with the wrong type. Declare it as "
                     "(param%s) (result%s).",
                     call->name, buffer, call->has_result ? " i32" : "");
}

bool host_link(void *console, const Import *import, const FunctionType *type,
               VmHostFunction *function, Error *err) {
    bool is_ours = bytes_equal(import->provider, BYTES_OF(HOST_MODULE));
    for (uint32_t i = 0; is_ours && i < HOST_CALL_COUNT; i++) {
        const HostCall *call = &HOST_CALLS[i];
        if (bytes_equal(import->name, bytes_of_string(call->name))) {
            *function = (VmHostFunction){call->call, console};
            return has_type(call, type) || wrong_type(call, err);
        }
    }
    return error_set(
        err, ERR_CODE_IMPORT, "the code imports '%.*s.%.*s', which the console does not have. %s",
        (int)min_u32(import->provider.size, 100), import->provider.data,
        (int)min_u32(import->name.size, 100), import->name.data,
        is_ours ? "Check the name, or update Cartty."
                : "A cart has no operating system: import only from '" HOST_MODULE "'.");
}
