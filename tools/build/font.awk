# Turns a font drawn as text into the C tables of kernel/draw/font.h.
# Usage: LC_ALL=C awk -v name=FONT_SMALL -f font.awk small.font letters.font
#
# `size W H` gives the cell, and `;` starts a comment. These start a strip of H lines that holds
# shapes side by side, in which `#` is ink:
#
#   marks NAME...    accents, placed as for a small letter. They come first.
#   from XXXX        characters, from that code point on
#   glyphs A B...    those characters
#   short A B...     their forms beneath an accent, a row shorter. Any other loses a row that repeats.
#
# These make characters out of earlier ones. Each word is the new character and then its base:
#
#   same ΑA ΒB...
#   with NAME ÁA áa...

BEGIN {
    MARKS = 32
    for (i = 1; i < 256; i++) byte[sprintf("%c", i)] = i
}

function hex(digits,    value, i) {
    for (i = 1; i <= length(digits); i++)
        value = value * 16 + index("0123456789ABCDEF", substr(digits, i, 1)) - 1
    return value
}

# The word's first character, of up to three bytes of UTF-8. Leaves the others in `rest`.
function decode(word,    value, size, i) {
    value = byte[substr(word, 1, 1)]
    size = value < 128 ? 1 : value < 224 ? 2 : 3
    value %= size == 1 ? 128 : size == 2 ? 32 : 16
    for (i = 2; i <= size; i++) value = value * 64 + byte[substr(word, i, 1)] % 64
    rest = substr(word, size + 1)
    return value
}

function fail(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why > "/dev/stderr"
    exit failed = 1
}

# A shape is its rows, each followed by a comma. Equal ones are stored once.
function number_of(shape) {
    if (!(shape in numbers)) {
        numbers[shape] = shape_count + 0
        shapes[shape_count++] = shape
    }
    return numbers[shape]
}

function end_strip(    i) {
    for (i = 1; i <= across; i++) {
        if (kind == "marks") {
            if ((mark[names[i]] = number_of(strip[i])) >= MARKS) fail("put the marks first")
        } else if (kind == "short") {
            shorter[drawn[decode(names[i])]] = strip[i]
        } else {
            drawn[kind == "from" ? hex(names[1]) + i - 1 : decode(names[i])] = strip[i]
        }
    }
}

function is_high(shape) {
    return shape !~ /^0,0,/
}

function shortened(shape,    rows, gone, y, result) {
    if (shape in shorter) return shorter[shape]
    split(shape, rows, ",")
    for (y = 2; y < height && !gone; y++) if (rows[y] != 0 && rows[y] == rows[y - 1]) gone = y
    if (!gone) fail("a letter has no row to spare. Draw it under `short`")
    for (y = 1; y <= height; y++) if (y != gone) result = result rows[y] ","
    return "0," result
}

function derive(word, accent,    made, base) {
    made = decode(word)
    base = decode(rest)
    if (!(base in drawn)) fail("the base of " word " is not drawn")
    if (made in drawn) return
    drawn[made] = is_high(shapes[accent]) && is_high(drawn[base]) ? shortened(drawn[base]) : drawn[base]
    accents[made] = accent
}

/^;/ || NF == 0 { next }

$1 == "size" {
    width = $2
    row = height = $3
    for (i = 0; i < height; i++) blank = blank "0,"
    number_of(blank)
    next
}

$1 ~ /^[a-z]/ && row != height { fail("the strip before this line is not " height " lines tall") }
$1 == "same" { for (i = 2; i <= NF; i++) derive($i, 0); next }

$1 == "with" {
    if (!($2 in mark)) fail("there is no mark " $2)
    for (i = 3; i <= NF; i++) derive($i, mark[$2])
    next
}

$1 ~ /^[a-z]/ {
    kind = $1
    across = kind == "from" ? 0 : NF - 1
    for (i = 2; i <= NF; i++) names[i - 1] = $i
    row = 0
    next
}

{
    if (across && NF != across) fail("this line has another number of shapes than its strip")
    across = NF
    for (i = 1; i <= NF; i++) {
        if (length($i) > width) fail("a shape is wider than its cell")
        bits = 0
        for (x = 1; x <= 8; x++) bits = bits * 2 + (substr($i, x, 1) == "#")
        strip[i] = (row ? strip[i] : "") bits ","
    }
    if (++row == height) end_strip()
}

END {
    if (failed) exit 1
    print "#include \"kernel/draw/font.h\""
    printf "static const FontRecipe RECIPES[] = {"
    for (point = 0; point < 65536; point++) {
        if (!(point in drawn)) continue
        printf "{%d,%d},", number_of(drawn[point]), accents[point]
        if (!((point - 1) in drawn)) first = point
        if (!((point + 1) in drawn)) runs = runs "{" first "," point - first + 1 "},"
    }
    printf "};\nstatic const FontRun RUNS[] = {%s{0,0}};\nstatic const uint8_t ROWS[] = {", runs
    for (i = 0; i < shape_count; i++) printf "%s", shapes[i]
    printf "};\nconst Font %s = {%d, %d, RUNS, RECIPES, ROWS, {0, 0}};\n", name, width, height
}
