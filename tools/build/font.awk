# Turns a font drawn as text into the C tables of kernel/draw/font.h.
# Usage: awk -v name=FONT_SMALL -f font.awk small.font
#
# `size W H` gives the cell. `from XXXX` starts a strip of H lines that holds glyphs side by side,
# from that code point on, in ascending order. `#` is ink, and `;` starts a comment.

function hex(digits,    value, i) {
    for (i = 1; i <= length(digits); i++)
        value = value * 16 + index("0123456789ABCDEF", substr(digits, i, 1)) - 1
    return value
}

function fail(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why > "/dev/stderr"
    exit failed = 1
}

/^;/ || NF == 0 { next }
$1 == "size" { width = $2; height = $3; next }

$1 == "from" {
    if (count && row != height) fail("the strip before this one is not " height " lines tall")
    first = hex($2)
    base = count
    row = 0
    next
}

{
    if (row > 0 && base + NF != count) fail("this line has another number of glyphs than the last")
    for (glyph = 1; glyph <= NF; glyph++) {
        if (length($glyph) > width) fail("a glyph is wider than its cell")
        bits = 0
        for (x = 1; x <= 8; x++) bits = bits * 2 + (substr($glyph, x, 1) == "#")
        rows[(base + glyph - 1) * height + row] = bits
        codepoints[base + glyph - 1] = first + glyph - 1
    }
    count = base + NF
    row++
}

END {
    if (failed) exit 1
    print "#include \"kernel/draw/font.h\""
    printf "static const uint16_t CODEPOINTS[] = {"
    for (i = 0; i < count; i++) printf "%d,", codepoints[i]
    printf "};\nstatic const uint8_t ROWS[] = {"
    for (i = 0; i < count * height; i++) printf "%d,", rows[i]
    printf "};\nconst Font %s = {%d, %d, %d, CODEPOINTS, ROWS, {0, 0}};\n", name, width, height, count
}
