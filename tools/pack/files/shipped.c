#include "tools/pack/files/shipped.h"

#include "tools/pack/base/heap.h"
#include "tools/pack/base/report.h"
#include "tools/os/environment.h"

const char *shipped_folder(const char *name) {
    Path path;
    if (shipped_find(name, &path)) {
        return heap_format("%s", path.text);
    }
    report_error((Where){heap_format("%s", path.text), 0}, SHIPPED_IS_MISSING);
    return NULL;
}
