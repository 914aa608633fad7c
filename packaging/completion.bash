# Completion for tusk in bash. Flags and targets are asked of the command itself.
# shellcheck shell=bash

_tusk() {
    local command=$1 word=$2 previous=$3 choices=
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    case ${COMP_WORDS[1]},$previous in
    *,--target | target,add | target,pack | target,remove) choices=$("$command" target list | cut -d ' ' -f 1) ;;
    *,--emit) choices='files deps tokens ast scopes ir types ssa llvm asm obj size licences' ;;
    *,--format) choices='text json' ;;
    *,--cpu) choices=native ;;
    target,target) choices='list add pack remove' ;;
    cache,cache) choices=clean ;;
    *)
        if [[ $word == -* ]]; then
            choices=$("$command" --help | awk '$1 ~ /^-/ { print $1 }')
        elif ((COMP_CWORD == 1)); then
            choices='build run serve check profile target cache help'
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _tusk tusk
