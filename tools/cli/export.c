// `cartty export`.
#include "tools/cli/export.h"

#include <sys/stat.h>

#include "tools/cli/commands.h"
#include "tools/pack/pack.h"
#include "tools/player/block.h"
#include "tools/player/destination.h"
#include "tools/player/files.h"
#include "tools/player/output.h"

typedef struct {
    const char *cart;
    const char *web;
    const char *native;
    const char *player;
} Order;

// Returns the exit status.
static int read_order(Order *order, char **args) {
    for (; *args; args++) {
        const char **value = !strcmp(*args, "--web")      ? &order->web
                             : !strcmp(*args, "--native") ? &order->native
                             : !strcmp(*args, "--player") ? &order->player
                                                          : NULL;
        const char *next = args[1];
        if (value && (!next || !*next || !strncmp(next, "--", 2))) {
            return usage_error("export", "a file's name must follow", *args);
        }
        if (!value && (**args == '-' || order->cart)) {
            return usage_error("export", "unexpected argument", *args);
        }
        if (value) {
            *value = *++args;
        } else {
            order->cart = *args;
        }
    }
    return EXIT_DONE;
}

static const char *fault_of(const Order *order) {
    if (!order->web == !order->native) {
        return "choose either --web or --native";
    }
    if (order->player && !order->native) {
        return "--player goes with --native";
    }
    return files_are_same(order->cart, order->web ? order->web : order->native)
               ? "the export would replace the cart"
               : NULL;
}

// As a player would, so that what cannot start is refused here and not in front of strangers.
static bool load(const char *path, const char *output, Cart *cart) {
    struct stat status;
    Bytes image;
    Error err;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (is_folder && !pack_sparing(path, (const char *[]){output, NULL}, &image)) {
        return false;
    }
    bool ok = (is_folder || file_load(path, block_arena(), &image, &err)) &&
              (pack_try_out(image, cart, &err) || error_in_file(&err, path));
    return ok || !output_error(&err);
}

int command_export(char **args) {
    Order order = {0};
    if (read_order(&order, args) != EXIT_DONE) {
        return EXIT_USAGE;
    }
    if (!order.cart) {
        return usage_error("export", "name a cart", NULL);
    }
    const char *fault = fault_of(&order);
    if (fault) {
        return usage_error("export", fault, NULL);
    }
    const char *path = order.web ? order.web : order.native;
    Error err;
    if (!destination_check_assets(path, &err) ||
        !destination_check(path, order.web ? RESULT_PAGE : RESULT_PROGRAM, &err)) {
        return output_error(&err);
    }
    Cart cart;
    if (!load(order.cart, path, &cart) ||
        !(order.web ? export_web(&cart, block_arena()->dirty, path)
                    : export_native(&cart, order.player, path))) {
        return EXIT_BAD;
    }
    output_result("%s", path);
    return EXIT_DONE;
}
