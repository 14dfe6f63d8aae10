# Reads the SDK's headers, as clang-format lays them out.
#
# A section runs from the top of a header, or from a line `// ---- Title. More`. An entry is one
# declaration, or all those that follow one comment with no blank line between. Left out are names
# that end in _, externs, the fields after "The rest is the SDK's", the rest of a section after "For
# the macros above", and a header whose first comment says "Nothing here is for a cart".
#
#   section s: section_file, section_title, section_text
#   entry e:   entry_section, entry_text, and the declarations entry_first to entry_last
#   declaration d: name, shown, note, cost, and for a type members[d] of member, member_note

function trim(text) {
    gsub(/^[ \t]+|[ \t]+$/, "", text)
    return text
}

function joined(first, between, second) {
    return first == "" || second == "" ? first second : first between second
}

function code_of(line) {
    sub(/\/\/.*/, "", line)
    sub(/\\$/, "", line)
    return trim(line)
}

function note_of(line) {
    return index(line, "//") ? trim(substr(line, index(line, "//") + 2)) : ""
}

function count_of(text, pattern) {
    return gsub(pattern, "", text)
}

# Keeps the lines of a sample, and those of a list, apart from the prose.
function add_comment(line) {
    sub(/^\/\/ ?/, "", line)
    if (line ~ /^    /) {
        comment = comment "\n\t" trim(line) "\n"
    } else {
        comment = joined(comment, line ~ /^- / ? "\n" : " ", trim(line))
    }
}

function begin_section(title, text) {
    section_file[++sections] = FILENAME
    sub(/.*\//, "", section_file[sections])
    section_title[sections] = title
    section_text[sections] = text
    comment = ""
    is_shared = is_private = 0
}

function begin_titled_section(line,    stop) {
    stop = index(line ". ", ". ")
    begin_section(substr(line, 9, stop - 9), substr(line, stop + 2))
}

# The first comment describes the header. Its sample gives way to the page's whole example.
function end_first_comment() {
    sub(/^[^ ]*\.h: /, "", comment)
    gsub(/\n\t[^\n]*\n/, "", comment)
    begin_section("", comment)
    is_hidden = section_text[sections] ~ /Nothing here is for a cart/
    is_at_top = 0
}

function declare(its_name, how_shown, its_note,    d) {
    if (!is_shared) {
        entry_section[++entries] = sections
        entry_text[entries] = comment
        entry_first[entries] = declarations + 1
        is_shared = comment != ""
        comment = ""
    }
    entry_last[entries] = d = ++declarations
    name[d] = its_name
    shown[d] = how_shown
    if (its_note ~ /^Costs .*\.$/) {
        cost[d] = substr(its_note, 7, length(its_note) - 7)
    } else {
        note[d] = its_note
    }
    return d
}

function take_macro(code, its_note,    head, value) {
    sub(/^#define +/, "", code)
    match(code, /^[A-Za-z0-9_]+(\([^)]*\))?/)
    head = substr(code, 1, RLENGTH)
    value = trim(substr(code, RLENGTH + 1))
    sub(/\(.*/, "", code)
    sub(/ .*/, "", code)
    if (code !~ /_$/ && code !~ /^CARTTY_/) {
        declare(code, head (value ~ /^-?[A-Za-z0-9_][A-Za-z0-9_.]*$/ ? " = " value : ""), its_note)
    }
}

function take_function(code, its_note,    its_name) {
    sub(/ *(\{.*|;)$/, "", code)
    sub(/ (CT_FORMAT_?|CT_HOST_|__attribute__)\([^ ]*\)$/, "", code)
    sub(/^static inline /, "", code)
    its_name = code
    sub(/^typedef [^(]*\(\*/, "", its_name)
    sub(/[()[].*/, "", its_name)
    sub(/.*[ *]/, "", its_name)
    if (its_name !~ /_$/) {
        declare(its_name, code, its_note)
    }
}

# A comment on a line of its own belongs to the member after it.
function take_members(d, ending,    i, j, count, parts, above) {
    for (i = 1; i <= lines && note_of(line[i]) !~ /^The rest is the SDK's/; i++) {
        parts[1] = code_of(line[i])
        sub(/.*\{/, "", parts[1])
        sub(/\}.*/, "", parts[1])
        count = split(parts[1] "", parts, ending)
        above = i > 1 && i < lines ? joined(above, " ", note_of(line[i])) : ""
        for (j = 1; j <= count; j++) {
            if (trim(parts[j]) != "") {
                member[d, ++members[d]] = trim(parts[j])
                member_note[d, members[d]] = above
                has_notes[d] = has_notes[d] || above != ""
                above = ""
            }
        }
    }
}

# An enum with no name goes by that of its first constant.
function take_type(code,    its_name, d) {
    its_name = code
    gsub(/.*\} *|;/, "", its_name)
    if (its_name !~ /_$/) {
        d = declare(its_name, its_name, note_of(line[lines]))
        is_enum[d] = code ~ /^(typedef )?enum/
        take_members(d, is_enum[d] ? "," : ";")
        name[d] = its_name != "" ? its_name : member[d, 1]
        sub(/ .*/, "", name[d])
    }
}

function take_statement(code) {
    gsub(/  +/, " ", code)
    if (code ~ /^#define/) {
        take_macro(code, note_of(line[lines]))
    } else if (code ~ /^(typedef )?(struct|union|enum)[^(;]*\{/) {
        take_type(code)
    } else if (code !~ /^(#|extern |_Static_assert)/) {
        take_function(code, note_of(line[code ~ /\}$/ ? 1 : lines]))
    }
}

function is_whole(code) {
    if (code ~ /^#/) {
        return line[lines] !~ /\\$/
    }
    return code ~ /[;}]$/ && count_of(code, "[{]") == count_of(code, "[}]")
}

FILENAME ~ /\.h$/ {
    if (FNR == 1) {
        is_at_top = 1
        comment = ""
    }
    if (is_at_top && !/^\/\//) {
        end_first_comment()
    }
    if (is_at_top) {
        add_comment($0)
    } else if (is_hidden) {
        next
    } else if (/^\/\/ ---- /) {
        begin_titled_section($0)
    } else if (is_private = is_private || /^\/\/ For the macros above/) {
        next
    } else if (!lines && /^\/\//) {
        is_shared = 0
        add_comment($0)
    } else if (!lines && /^$/) {
        is_shared = 0
        comment = ""
    } else {
        line[++lines] = $0
        statement = joined(statement, " ", code_of($0))
        if (is_whole(statement)) {
            take_statement(statement)
            statement = ""
            lines = 0
        }
    }
    next
}
