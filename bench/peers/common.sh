# shellcheck shell=bash
# Runs another engine, confined to loopback, and reads its CPU time at each marker that it prints. Source it
# as root, after setting PEER. LIMIT bounds a run in seconds, and LOG names a file for the engine's output.
set -eu
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

if ((EUID != 0)); then
  say "Run it as root: it makes a network namespace, in which the engine runs as nobody."
  exit 2
fi

work=$(mktemp -d)
engine=
finish() {
  if [[ -n $engine ]]; then
    kill -9 "$engine" 2>/dev/null || true
    wait "$engine" 2>/dev/null || true
  fi
  [[ -z ${LOG:-} ]] || cp "$work/log" "$LOG" 2>/dev/null || true
  rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' INT TERM

need() { install_packages iproute2 util-linux "$@"; }

# start COMMAND...: its output is read on descriptor 3.
start() {
  # Spring and Warzone call libcurl at start-up whatever their settings. With a closed port of the private
  # loopback for a proxy, that fails without looking up any name.
  local nowhere=http://127.0.0.1:9
  mkfifo "$work/out"
  : >"$work/log"
  chown -R nobody "$work"
  cd "$work"
  deadline=$((SECONDS + ${LIMIT:-300}))
  unshare -n sh -c 'ip link set lo up && exec "$@"' sh \
    setpriv --reuid=nobody --regid=nogroup --clear-groups --pdeathsig KILL \
    env -i HOME="$work" PATH=/usr/bin:/usr/games LANG=C.UTF-8 http_proxy=$nowhere https_proxy=$nowhere \
    stdbuf -oL -eL "$@" </dev/null >"$work/out" 2>&1 &
  engine=$!
  exec 3<"$work/out"
}

# The game prints "MARK <game seconds> <live units>". Notes both, the CPU time of all threads, and the memory.
collect_marks() {
  local line stat peak
  while ((SECONDS < deadline)) && IFS= read -r -t $((deadline - SECONDS + 1)) -u 3 line; do
    printf '%s\n' "$line" >>"$work/log"
    [[ $line =~ MARK\ ([0-9]+)\ ([0-9]+) ]] || continue
    read -ra stat <"/proc/$engine/stat" || break
    peak=$(awk '$1 == "VmHWM:" { print $2 }' "/proc/$engine/status")
    echo "${BASH_REMATCH[1]} ${BASH_REMATCH[2]} $((stat[13] + stat[14])) $peak"
    ((BASH_REMATCH[1] < $1)) || break
  done
}

# measure GAME-SECONDS: prints one JSON object, with the keys of `muster bench`. The start-up is left out.
measure() {
  collect_marks "$1" >"$work/marks"
  if (($(wc -l <"$work/marks") < 2)); then
    tail -n 20 "$work/log" >&2
    say "$PEER did not get going."
    exit 1
  fi
  awk -v hz="$(getconf CLK_TCK)" -v peer="$PEER" '
    NR == 1 { first_second = $1; first_cpu = $3 }
    NR > 1 { unit_seconds += ($1 - second) * ($2 + units) / 2 }
    { second = $1; units = $2; cpu = $3; peak = $4 }
    END {
      played = second - first_second
      printf "{\"peer\": \"%s\", \"game_s\": %d, \"units_mean\": %d, \"units_end\": %d, ", peer, played, unit_seconds / played, units
      printf "\"cpu_per_game_s\": %.6f, \"peak_memory_mb\": %d}\n", (cpu - first_cpu) / hz / played, peak / 1024
    }' "$work/marks"
}
