# Checks that includes run down the order of the top folders. Prints each pair of folders of which
# the first includes the second, and an include that shows it. Its arguments are all the C files.
BEGIN {
    # A folder may include only those on later levels. Folders on one level do not know each other.
    order = "tests > tools/web tools/build > tools/cli > tools/workbench > tools/pack tools/player"
    order = order " > tools/os tools/text > term > gfx audio > kernel"
    for (i = split(order, levels, " > "); i > 0; i--) {
        for (j = split(levels[i], names, " "); j > 0; j--) {
            level[names[j]] = i
        }
    }
    for (i = 1; i < ARGC; i++) {
        exists[ARGV[i]] = 1
    }
}

function folder(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

function top(path, parts) {
    split(path, parts, "/")
    return parts[1] == "tools" ? "tools/" parts[2] : parts[1]
}

# Empty for a header that is not ours, or that is generated.
function resolve(name, beside) {
    beside = folder(FILENAME) "/" name
    while (sub(/[^\/]+\/\.\.\//, "", beside)) {
    }
    return beside in exists ? beside : name in exists ? name : ""
}

function refuse(why) {
    print FILENAME ":" FNR ": " why > "/dev/stderr"
    failed = 1
}

FNR == 1 && top(FILENAME) != "carts" && !(top(FILENAME) in level) {
    refuse(top(FILENAME) " has no place in the order of tools/build/structure/includes.awk")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, quoted, /["<>]/)
    header = resolve(quoted[2])
    if (header == "") {
        next
    }
    from = top(FILENAME)
    to = top(header)
    if (from != to && !(from in level && to in level && level[from] < level[to])) {
        refuse(from " may not include " to)
    }
    if (header ~ /^tools\/os\/posix\// && from != "tools/os" && from != "tests") {
        refuse("only tools/os may include tools/os/posix")
    }
    if (!seen[folder(FILENAME), folder(header)]++) {
        print folder(FILENAME), folder(header), FILENAME ":" FNR ": includes " header
    }
}

END {
    exit failed
}
