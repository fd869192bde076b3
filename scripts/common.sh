# shellcheck shell=bash
# Shared by the scripts beside it. Source it; it leaves the working directory alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # The scripts that source this read it.
build_packages=(
  cmake g++ ninja-build pkg-config protobuf-compiler
  libboost-dev libcli11-dev libenet-dev libexpected-dev libfmt-dev libprotobuf-dev libspdlog-dev libssl-dev
  liblua5.4-dev libpng-dev libsqlite3-dev libxxhash-dev libyaml-cpp-dev libzip-dev libzstd-dev
  nlohmann-json3-dev prometheus-cpp-dev
)
# The page is built with Node.js. One that is already on PATH is left alone.
if ! { command -v npm && node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)'; } &>/dev/null; then
  build_packages+=(nodejs npm)
fi
# shellcheck disable=SC2034
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev libsdl2-dev patch python3)

# The sanitizers' build is Clang's, so that two compilers see the code. Its release is that of the linter.
sanitize_packages=(clang-22 libclang-rt-22-dev)

say() { printf '%s\n' "$*" >&2; }

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# install_packages NAME...: on Debian 12 installs those that are missing. Elsewhere the names may differ, so
# it installs nothing, and they are listed if the build then fails.
wanted_packages=()
install_packages() {
  wanted_packages+=("$@")
  is_debian_12 || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing: ${missing[*]}"
  # One unreachable source of the user's should not stop an install that does not need it.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Bytes that this process may still use, within its container's limit if it has one.
free_memory() {
  local free limit
  free=$(awk '/^MemAvailable:/ { printf "%.0f", $2 * 1024 }' /proc/meminfo 2>/dev/null) || true
  free=${free:-$((2 << 30))}
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) || true
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit < free)); then free=$limit; fi
  echo "$free"
}

# One job a core, but no more than one for 1.5 GiB: the heaviest units take nearly that to compile.
job_count() {
  local cores by_memory
  cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  by_memory=$(($(free_memory) / (1536 << 20)))
  echo $((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return 0
  say "$output"
  return 1
}

# configure PRESET [CMAKE-FLAG...]
configure() {
  local compilers=()
  if [[ $1 == sanitize || $1 == threads || $1 == fuzz ]]; then
    install_packages "${sanitize_packages[@]}"
    if command -v clang++-22 >/dev/null; then compilers=(CC=clang-22 CXX=clang++-22); fi
  fi
  (cd "$root" && quietly env "${compilers[@]}" cmake --preset "$@") && return 0
  is_debian_12 || say "Muster needs your system's equivalents of these Debian 12 packages: ${wanted_packages[*]}"
  exit 1
}

# build PRESET [CMAKE-FLAG...]. Standard output is left to the program that is run afterwards.
build() {
  (cd "$root" && cmake --build --preset "$@" --parallel "$(job_count)") >&2
}

# page_script NAME [ARGUMENT...]: runs a script of web/package.json, installing what the lock file names first.
page_script() (
  cd "$root/web" || exit
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || quietly npm ci --no-audit --no-fund || exit
  npm run --silent "$@"
)
