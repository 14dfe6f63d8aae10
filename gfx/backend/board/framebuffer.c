#include "gfx/backend/board/framebuffer.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo mode;
} Info;

static bool failed(Error *err, const char *path, const char *action) {
    int cause = errno;
    const char *remedy =
        cause == EACCES || cause == EPERM
            ? "Join its group with `sudo usermod -aG video $USER`, and log in again."
            : "Load the screen's driver, name its device in FRAMEBUFFER, or use --backend term.";
    return error_set(err, ERR_DEVICE, "%s: cannot %s the framebuffer: %s. %s", path, action,
                     strerror(cause), remedy);
}

static bool channel_fits(struct fb_bitfield field, uint32_t least_bits, uint32_t pixel_bits) {
    return field.length >= least_bits && range_fits(field.offset, field.length, pixel_bits) &&
           !field.msb_right;
}

static bool is_true_colour(const Info *info) {
    const struct fb_var_screeninfo *mode = &info->mode;
    uint32_t bits = mode->bits_per_pixel;
    return info->fixed.type == FB_TYPE_PACKED_PIXELS && info->fixed.visual == FB_VISUAL_TRUECOLOR &&
           !mode->grayscale && (bits == 16 || bits == 24 || bits == 32) &&
           channel_fits(mode->red, 1, bits) && channel_fits(mode->green, 1, bits) &&
           channel_fits(mode->blue, 1, bits) && channel_fits(mode->transp, 0, bits);
}

static uint64_t stride_of(const Info *info) {
    return info->fixed.line_length
               ? info->fixed.line_length
               : (uint64_t)info->mode.xres_virtual * (info->mode.bits_per_pixel / 8);
}

static bool has_sane_sizes(const Info *info) {
    const struct fb_var_screeninfo *mode = &info->mode;
    uint64_t stride = stride_of(info);
    return mode->xres - 1 < SCANOUT_MAX_SIDE && mode->yres - 1 < SCANOUT_MAX_SIDE &&
           range_fits(mode->xoffset, mode->xres, stride / (mode->bits_per_pixel / 8)) &&
           info->fixed.smem_len <= INT32_MAX &&
           range_fits(mode->yoffset, mode->yres, info->fixed.smem_len / stride);
}

static Channel channel_of(struct fb_bitfield field) {
    return (Channel){field.offset, field.length};
}

static bool map(Framebuffer *fb, const Info *info) {
    const struct fb_var_screeninfo *mode = &info->mode;
    // The mapping starts with the page that the device's memory starts in.
    size_t start = info->fixed.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    size_t stride = (size_t)stride_of(info);
    size_t pixel_bytes = mode->bits_per_pixel / 8;
    fb->mapping_bytes = start + info->fixed.smem_len;
    fb->mapping = mmap(NULL, fb->mapping_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fb->fd, 0);
    if (fb->mapping == MAP_FAILED) {
        return false;
    }
    fb->surface = (Surface){
        .pixels =
            (uint8_t *)fb->mapping + start + mode->yoffset * stride + mode->xoffset * pixel_bytes,
        .size = {(int)mode->xres, (int)mode->yres},
        .stride = stride,
        .pixel_bytes = (int)pixel_bytes,
        .red = channel_of(mode->red),
        .green = channel_of(mode->green),
        .blue = channel_of(mode->blue),
        .alpha = channel_of(mode->transp),
    };
    return true;
}

static bool set_up(Framebuffer *fb, const char *path, Error *err) {
    Info info = {0};
    if (ioctl(fb->fd, FBIOGET_FSCREENINFO, &info.fixed) != 0 ||
        ioctl(fb->fd, FBIOGET_VSCREENINFO, &info.mode) != 0) {
        return failed(err, path, "ask about");
    }
    if (!is_true_colour(&info)) {
        return error_set(err, ERR_DEVICE,
                         "%s: its mode, of %u bits a pixel, is not true colour at 16, 24 or 32. "
                         "Change it with `fbset -fb %s -depth 16`.",
                         path, info.mode.bits_per_pixel, path);
    }
    if (!has_sane_sizes(&info)) {
        return error_set(err, ERR_DEVICE,
                         "%s: its mode, %ux%u, does not fit its memory or the limit of %d a side. "
                         "Choose another with fbset.",
                         path, info.mode.xres, info.mode.yres, SCANOUT_MAX_SIDE);
    }
    return map(fb, &info) || failed(err, path, "map");
}

bool framebuffer_open(Framebuffer *fb, Error *err) {
    const char *named = getenv("FRAMEBUFFER");
    const char *path = named && *named ? named : "/dev/fb0";
    fb->fd = open(path, O_RDWR | O_CLOEXEC);
    if (fb->fd < 0) {
        return failed(err, path, "open");
    }
    if (!set_up(fb, path, err)) {
        close(fb->fd);
        return false;
    }
    return true;
}

void framebuffer_wake(const Framebuffer *fb) {
    ioctl(fb->fd, FBIOBLANK, FB_BLANK_UNBLANK);
}

void framebuffer_close(Framebuffer *fb) {
    munmap(fb->mapping, fb->mapping_bytes);
    close(fb->fd);
}
