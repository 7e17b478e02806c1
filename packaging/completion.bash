# Bash completion for gpgpu-bench. Commands, options and choices all come from the program itself.
# shellcheck shell=bash

# Prints nothing where a file's name is wanted, which makes bash complete one.
_gpgpu_bench_candidates() {
    local program=${COMP_WORDS[0]/#\~/$HOME} word=$1 option=$2 help
    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -nE 's/^  ([a-z][a-z-]*) .*/\1/p'
        echo --help --version
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help) || return
    if [[ $word == -* ]]; then
        sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help"
    elif [[ $option =~ ^--[a-z-]+$ ]]; then
        # `list` runs nothing, and names the choices of a selection option when it refuses one.
        # Other options' choices are known where the description is just a list of words.
        local choices='(([a-z0-9]+(, | or ))+[a-z0-9]+)'
        {
            "$program" list "$option" '?' 2>&1 | sed -n 's/.*; choose from //p' | grep . ||
                sed -nE "s/^  $option=[A-Z]+ +(.*: )?$choices( \(.*| at .*)?$/\2/p" <<<"$help"
        } | sed -E 's/, | or / /g'
    fi
}

_gpgpu_bench() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    local last=${word##*,}
    mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" \
        -W "$(_gpgpu_bench_candidates "$word" "$option" 2>/dev/null)" -- "$last")
}

complete -o default -F _gpgpu_bench gpgpu-bench
