# shellcheck shell=bash
# Bash completion for cartty and cartty-play. Commands, options and their choices are read from
# --help, so they cannot fall behind.

_cartty() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} program=${COMP_WORDS[0]/#\~/$HOME}
    local command=("${COMP_WORDS[1]}") help words
    [[ $program == *cartty-play ]] && command=()
    if [[ ${#command[@]} == 1 && $COMP_CWORD == 1 ]]; then
        words="$("$program" --help 2> /dev/null | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version"
    else
        help=$("$program" "${command[@]}" --help 2> /dev/null)
        if [[ $word == -* ]]; then
            words="$(sed -n 's/^  \(--\?[a-z-]\+\).*/\1/p' <<< "$help") --help"
        elif [[ $before == --template ]]; then
            words=$(sed -n 's/^    \([a-z]\+\): .*/\1/p' <<< "$help")
        elif [[ $before =~ ^--[a-z-]+$ ]]; then
            words=$(sed -n "s/^  $before \([a-z0-9]\+|[a-z0-9|-]*\).*/\1/p" <<< "$help" | tr '|' ' ')
        fi
    fi
    # With no words, the shell offers files.
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
}

complete -o default -F _cartty cartty cartty-play
