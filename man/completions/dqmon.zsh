#compdef dqmon
# zsh completion for dqmon. The commands and options come from its --help.

local program=$words[1] command line word name value action
local -a commands options match mbegin mend formats=(table json)

for line in ${(f)"$(COLUMNS=100 $program --help)"}; do
    [[ $line =~ '^  ([a-z]+)  +(.*)' ]] && commands+=("$match[1]:$match[2]")
done
for word in $words[2,CURRENT-1]; do
    [[ -z $command && -n ${commands[(r)${(b)word}:*]} ]] && command=$word
done
[[ $command == run ]] && formats+=(junit)
[[ $command == rows ]] && formats+=(csv)

for line in ${(f)"$(COLUMNS=100 $program $command --help)"}; do
    [[ $line =~ '^  (-., )?(--[a-z-]+)( [A-Z=]+)?  +(.*)' ]] || continue
    name=$match[2] value=${match[3]# }
    case $name in
    --db | --vars | --history) action=_files ;;
    --color) action='(auto always never)' ;;
    --theme) action='(default dark light solarized high-contrast mono)' ;;
    --format) action="($formats)" ;;
    *) action=' ' ;;
    esac
    options+=("*$name${value:+=}[$match[4]]${value:+:$value:$action}")
done

if [[ -n $command ]]; then
    _arguments $options '*:file:_files'
else
    _arguments $options '*: :{_describe command commands; _files}'
fi
