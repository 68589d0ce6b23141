# Claude Code's shell, bash or zsh, reads this before each command. If it returns 0, the line that read it runs the
# rest of the shell's own script in a subshell, whose output goes to a spool file. Meanwhile the filter copies that
# file, masked, to where the output would have gone, and the shell exits when the filter has caught up.
#
# The spool is a file because the output is one without it. Node drops what it has not yet sent down a pipe when it
# exits, and a pipe whose reader had died would end the command.
#
#   3, 4   the real stdout and stderr         6, 7   the spools, to write
#   5      ends when the command has ended    8, 9   the spools, to read
#
# The usual path starts no program but the filter. The user's aliases and functions are in force, hence "\command".
# shellcheck shell=bash disable=SC1001,SC1090,SC2016,SC2094,SC2154 # Install and each scope's file set variables

[ -z "${_rba_filtered-}" ] || return 1

# One scope's copy serves them all. The user's own comes first, since a project's options must not loosen it.
for _rba_scope in user project local plugin none; do
	[ $_rba_scope != none ] || return 1
	_rba_scope=$_rba_folder/filter-$_rba_scope.sh
	if ! { [ -r "$_rba_scope" ] && . "$_rba_scope" && [ -x "$_rba_program" ] && [ -d "$_rba_entry" ]; }; then continue; fi
	case " ${RBA_DISABLE-} " in *[,\ ]secret-guard[,\ ]* | *[,\ ]"$_rba_name"[,\ ]*) continue ;; esac
	[ -n "$_rba_settings" ] || break
	[ -f "$_rba_settings" ] || continue
	[ "$_rba_settings" -nt "$_rba_scope" ] || break
	\command tr -d '\000' <"$_rba_settings" | \command grep -q secret-guard && break # the file may be UTF-16
done

# The check before the call names a command that has no secret to print.
_rba_rest=${BASH_EXECUTION_STRING-${ZSH_EXECUTION_STRING-}}
_rba_start=
[ ! -r "$_rba_scope.spared" ] || IFS= \builtin read -r -d '' _rba_start <"$_rba_scope.spared" || :
case $_rba_start in *"' ") case $_rba_rest in *"$_rba_start"*) return 1 ;; esac ;; esac

# The line is cut from the script with its copies, so that errors have their usual line numbers. A script that is
# not joined up as Claude Code's are is left alone.
case $_rba_rest in *"$_rba_line"*) _rba_start=${_rba_rest%%"$_rba_line"*} ;; *) return 1 ;; esac
_rba_rest=${_rba_rest:$((${#_rba_start} + ${#_rba_line}))}
while [[ $_rba_rest == $'\n'"$_rba_line"* ]]; do _rba_rest=${_rba_rest:$((${#_rba_line} + 1))}; done
case $_rba_rest in
$'\n: && '* | $'\n'*$'\n: && '*) _rba_rest=${_rba_rest:1} ;;
' && '*) _rba_rest=:$_rba_rest ;;
*) return 1 ;;
esac
case $_rba_rest in *"$_rba_line"*) _rba_rest="_rba_filtered=1; $_rba_rest" ;; esac

_rba_spool=${TMPDIR:-/tmp}/rba-output-$EUID
[ -d "$_rba_spool" ] || \command mkdir -m 700 "$_rba_spool"
if ! [ -O "$_rba_spool" ] || [ -L "$_rba_spool" ]; then return 1; fi
_rba_spool=$_rba_spool/$$-$RANDOM$RANDOM
\builtin true >|"$_rba_spool" || return 1
exec 6>>"$_rba_spool" 7>&6 8<"$_rba_spool" 9<&8
# The Bash tool has one file for both streams, which keeps their order. Monitor has a socket for each.
if [ -S /dev/fd/1 ] || [ -p /dev/fd/1 ]; then
	\builtin true >|"$_rba_spool-2" && exec 7>>"$_rba_spool-2" 9<"$_rba_spool-2"
fi

# These options are for the command alone, and lastpipe, which saves a process, is not for it.
_rba_options=${-//[^aemux]/}
_rba_restore=${_rba_options:+"set -$_rba_options; "}
[ -z "$_rba_options" ] || set "+$_rba_options"
if [ -n "${BASH_VERSION-}" ]; then
	_rba_restore="BASH_SUBSHELL=0; $_rba_restore"
	shopt -q lastpipe || { shopt -s lastpipe && _rba_restore="shopt -u lastpipe; $_rba_restore"; }
fi

# A command that signals its whole process group gets one of its own, where bash can give it that. In the sandbox
# it would end the filter too.
_rba_raises='' _rba_jobs=''
case $_rba_rest in
*kill\ 0* | *kill\ -*\ 0[!.0-9]* | *kill*-\$\$*) _rba_raises=1 _rba_jobs=${BASH_VERSION:+-m} ;;
*kill*\$\$*) _rba_raises=1 ;;
esac

# A subshell has its parent's $$, numbers and reports its jobs in another way, is traced one level deeper, and has
# another status for an unset variable. A command that could tell gets a shell of its own, which takes longer.
case $_rba_jobs:$_rba_rest in
-m:* | *[!-]\$\$* | *[!\&\>\<\|]\&[!\&\>]* | *set\ -[ux]* | *set\ -?[ux]* | *-o\ nounset* | *[A-Za-z0-9_]:\?*)
	_rba_start=$_rba_start$_rba_rest
	_rba_rest='exec "$0" -c "$_rba_start"'
	;;
*)
	_rba_rest="unset -f _rba_before _rba_after _rba_copy _rba_copy_plain _rba_exit; unset _rba_folder _rba_line \
_rba_scope _rba_program _rba_entry _rba_name _rba_settings _rba_project _rba_rest _rba_start _rba_spool \
_rba_options _rba_restore _rba_raises _rba_jobs; $_rba_restore$_rba_rest"
	;;
esac
_rba_rest="trap - HUP INT QUIT TERM; exec >&6 2>&7 6>&- 7>&- 8<&- 9<&-; $_rba_rest"

# A signal to all the shell's processes, as on a timeout, must wait until the output so far has been copied.
trap _rba_raises=1 HUP INT QUIT TERM

_rba_before() {
	[ -z "${ZSH_VERSION-}" ] || unsetopt local_traps local_options
	trap : HUP INT QUIT TERM
	[ -z "$_rba_jobs" ] || set -m
}

_rba_after() {
	exec 6>&- 7>&-
	exit "$1"
}

_rba_copy() {
	exec 3>&1 4>&2 5<&0 >/dev/null 2>&1
	[ -z "${ZSH_VERSION-}" ] || unsetopt bg_nice
	for _ in 1 2 3; do # one that is killed is started again, and goes on where it was
		RBA_ENTRY=$_rba_entry RBA_SPOOL=$_rba_spool CLAUDE_PROJECT_DIR=$_rba_project "$_rba_program" secret-guard \
			--agent claude <<<'{"hook_event_name":"SessionStart","source":"filter"}' &
		exec 6>/dev/null 7>&6 # so that the filter can tell when the last writer has gone
		until wait $!; _rba_status=$?; ! kill -0 $!; do :; done
		[ "$_rba_status" != 75 ] || return 0
	done
	\command rm -f "$_rba_spool" "$_rba_spool-2"
	\command cat <&5 &
	while kill -0 $!; do _rba_copy_plain && \command sleep 0.05; done
	_rba_copy_plain
}

_rba_copy_plain() {
	\command cat <&8 >&3
	\command cat <&9 >&4
	return 0
}

# Claude Code tells a shell that a signal has killed from one that exits with the same status.
_rba_exit() {
	trap - HUP INT QUIT TERM
	if [ -n "$_rba_raises" ] && [ "$1" -gt 128 ]; then kill "-$(($1 - 128))" $$ 2>/dev/null; fi
	exit "$1"
}
