# bash completion for gesturectl(1)
# shellcheck shell=bash

_gesturectl() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local verb='' word words=''
    local -A options=(
        [status]='--json'
        [health]='--json --prometheus'
        [devices]='--json'
        [monitor]='--json --touches --touchpads --device'
        [view]='--device --ascii --coverage'
        [wait]='--name --fingers --direction --edge --count --pinch --twist --min-distance-mm --hold-ms
            --seconds --device --zone --rotation --touchpads --consume --timeout --json'
        [bind]='--check --json --verbose --service'
        [shape]='--shapes --from --count --any-order --svg --json'
        [record]='--device'
        [calibrate]='--device --size --from --write --config --json'
        [analyze]='--json --touches --explain --shortcuts --bindings --svg --config --device'
        [convert]='--device'
        [check-config]='--json'
        [sweep]='--json --svg'
    )
    COMPREPLY=()

    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word != -* ]]; then
            verb=$word
            break
        fi
    done

    case $previous in
    --direction) words='left right up down up-left up-right down-left down-right' ;;
    --edge) words='none left right top bottom' ;;
    --pinch) words='in out' ;;
    --twist) words='clockwise counterclockwise' ;;
    --rotation) words='0 90 180 270 auto' ;;
    --bindings | --svg | --config | --from | --shapes) compopt -o default ;;
    --name | --fingers | --count | --min-distance-mm | --hold-ms | --seconds) ;;
    --device | --zone | --timeout | --size) ;;
    *)
        case $verb:$current in
        :-*) words='--session --help --version' ;;
        :*) words=${!options[*]} ;;
        *:-*) words="${options[$verb]-} --session --help" ;;
        shape:*) if [[ $previous == shape ]]; then words='learn list match'; else compopt -o default; fi ;;
        wait:*) words='tap hold swipe pinch shape idle active' ;;
        status:* | health:* | devices:* | monitor:* | view:* | calibrate:*) ;;
        *) compopt -o default ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _gesturectl gesturectl
