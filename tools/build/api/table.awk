# Turns the reference page into a table of the C names, for the workbench's completion and help.
# A row is a kind, the name, how it is written, an empty column and its meaning, as in Lua's table.
BEGIN { FS = " [|] "; OFS = "\t" }

/^[|] `/ {
    meaning = $2
    sub(/ ?[|]$/, "", meaning)
    gsub(/<br>/, " ", meaning)
    gsub(/\]\([^)]*\)|\[/, "", meaning)
    count = split($1, spans, "`")
    for (i = 2; i <= count; i += 2) {
        head = spans[i]
        sub(/[(={].*/, "", head)
        if (match(head, /(ct_|CT_|cart_|Ct)[A-Za-z0-9_]+ *$/)) {
            name = substr(head, RSTART)
            sub(/ +$/, "", name)
            if (!seen[name]++) print "c", name, spans[i], "", meaning
        }
    }
}
