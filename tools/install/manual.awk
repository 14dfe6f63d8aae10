# Puts the options that --help lists into the man page, so that it cannot fall behind.
# Usage: cartty-play --help | awk -f manual.awk - cartty.1
function roff(text) {
    sub(/^ +/, "", text)
    gsub(/-/, "\\-", text)
    return text
}

FNR == NR && /^  --/ {
    is_alone = substr($0, 21, 1) != " " || $0 ~ /^  [^ ]+ [^ ]+$/
    options = options ".TP\n.B " roff(is_alone ? $0 : substr($0, 1, 20)) "\n"
    options = options (is_alone ? "" : roff(substr($0, 22)) "\n")
    next
}
FNR == NR && /^   / { options = options roff($0) "\n" }
FNR == NR { next }
$0 == ".so options" { printf "%s", options; next }
{ print }
