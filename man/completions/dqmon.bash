# bash completion for dqmon. The commands and options come from its --help.

_dqmon() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local commands command= earlier words=

    # bash splits --format=json into three words.
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}

    commands=$("$1" --help | sed -n '/^Commands/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p')
    for earlier in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$earlier"$'\n'* ]] && command=$earlier
    done

    COMPREPLY=()
    case $before in
    --db | --vars | --history) return ;;
    --color) words='auto always never' ;;
    --theme) words='default dark light solarized high-contrast mono' ;;
    --format)
        words='table json'
        [[ $command == run ]] && words+=' junit'
        [[ $command == rows ]] && words+=' csv'
        ;;
    *)
        if [[ $word == -* ]]; then
            words=$("$1" $command --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
        elif [[ -z $command ]]; then
            words=$commands
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# Where nothing is offered, files are.
complete -o default -F _dqmon dqmon
