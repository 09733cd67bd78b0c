# Sourced by the other scripts. Finds Deno, chooses the build route, and fetches what is missing into .tools/.
set -eu

DENO_VERSION=2.9.6
# The newest Deno on conda-forge that can serve as its own base for `deno compile`.
FALLBACK_RUNTIME_VERSION=1.41.0

ROOT=$(cd "$(dirname "$0")/.." && pwd -P)
TOOLS=$ROOT/.tools
mkdir -p "$TOOLS/" "$ROOT/dist"
export DENO_NO_UPDATE_CHECK=1 DENO_TLS_CA_STORE="${DENO_TLS_CA_STORE:-mozilla,system}"

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# npm_install FOLDER PACKAGE@VERSION...: does nothing when exactly these are already there.
npm_install() {
  folder=$1 && shift
  [ "$(cat "$folder/.installed" 2>/dev/null)" != "$*" ] || return 0
  has npm || fail "cannot fetch $*: npm is not on PATH. Install Node.js, or Deno $DENO_VERSION."
  say "Fetching $* from npm"
  mkdir -p "$folder"
  npm install --prefix "$folder" --no-audit --no-fund --ignore-scripts --loglevel=error "$@" >&2
  printf '%s' "$*" >"$folder/.installed"
}

# conda_install FOLDER PACKAGE=VERSION
conda_install() {
  [ "$(cat "$1/.installed" 2>/dev/null)" != "$2" ] || return 0
  for client in micromamba mamba conda ""; do has "$client" && break; done
  [ -n "$client" ] || fail "cannot fetch $2 from conda-forge: install micromamba, mamba or conda."
  say "Fetching $2 from conda-forge"
  rm -rf "$1"
  "$client" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2" >&2
  printf '%s' "$2" >"$1/.installed"
}

find_deno() {
  if has deno && deno --version | grep -q "^deno $DENO_VERSION "; then
    DENO=$(command -v deno)
    return
  fi
  npm_install "$TOOLS/deno" "deno@$DENO_VERSION"
  for DENO in "$TOOLS"/deno/node_modules/@deno/*/deno*; do break; done
  [ -f "$DENO" ] || fail "npm has no Deno for this system. Install Deno $DENO_VERSION and put it on PATH."
  [ -x "$DENO" ] || chmod +x "$DENO"
}

# The standard route needs both JSR and the runtime that `deno compile` downloads, so try both at once.
standard_route_works() {
  echo 'import "jsr:@std/jsonc@1.0.2";' >"$TOOLS/probe.js"
  limit=""
  ! has timeout || limit="timeout 120"
  $limit "$DENO" compile --quiet --no-config --no-check --output "$TOOLS/probe.exe" "$TOOLS/probe.js" >/dev/null 2>&1
}

choose_route() {
  if [ -z "${ROUSE_ROUTE:-}" ] && [ ! -s "$TOOLS/route" ]; then
    if standard_route_works; then echo standard; else echo restricted; fi >"$TOOLS/route"
    rm -f "$TOOLS/probe.js" "$TOOLS/probe.exe"
  fi
  ROUSE_ROUTE=${ROUSE_ROUTE:-$(cat "$TOOLS/route")}
  case $ROUSE_ROUTE in
    standard) ;;
    restricted) map_std_to_adapters ;;
    *) fail "ROUSE_ROUTE is '$ROUSE_ROUTE': set it to standard or restricted." ;;
  esac
}

map_std_to_adapters() {
  [ -z "${ROUSE_IMPORT_MAP:-}" ] || return 0
  ROUSE_IMPORT_MAP=$ROOT/dist/import_map.json
  sources="$ROOT/scripts/std-adapters/import_map.ts"
  if [ ! -s "$ROUSE_IMPORT_MAP" ] || [ -n "$(find "$ROOT/deno.json" "$sources" -newer "$ROUSE_IMPORT_MAP")" ]; then
    "$DENO" run --no-config --allow-read "$sources" >"$ROUSE_IMPORT_MAP"
    # A copy, because Deno would drop the entries that this route does not use.
    cp "$ROOT/scripts/deno.lock" "$ROOT/dist/deno.lock"
  fi
}

# routed SUBCOMMAND ARGS...: Deno, with @std resolved for the chosen route.
routed() {
  subcommand=$1 && shift
  [ -z "${ROUSE_IMPORT_MAP:-}" ] || set -- --import-map "$ROUSE_IMPORT_MAP" --lock "$ROOT/dist/deno.lock" "$@"
  "$DENO" "$subcommand" "$@"
}

# Sets COMPILER, the Deno that turns the bundle into an executable.
find_compiler() {
  COMPILER=$DENO
  [ "$ROUSE_ROUTE" = restricted ] && [ -z "${DENORT_BIN:-}" ] || return 0
  conda_install "$TOOLS/runtime" "deno=$FALLBACK_RUNTIME_VERSION"
  COMPILER=$TOOLS/runtime/bin/deno
  export DENORT_BIN="$COMPILER"
}

# task NAME ARGS...: runs scripts/tasks/NAME.ts, or the file NAME.
task() {
  file=$1 && shift
  [ -f "$ROOT/scripts/tasks/$file.ts" ] && file=$ROOT/scripts/tasks/$file.ts
  find_compiler
  ROUSE_COMPILER=$COMPILER ROUSE_ROUTE=$ROUSE_ROUTE ROUSE_IMPORT_MAP=${ROUSE_IMPORT_MAP:-} \
    routed run --quiet --allow-all --config "$ROOT/deno.json" "$file" "$@"
}

build_if_stale() {
  for binary in "$ROOT/dist/rouse.exe" "$ROOT/dist/rouse"; do [ ! -f "$binary" ] || break; done
  if [ ! -f "$binary" ] || [ -n "$(cd "$ROOT" && find src bin scripts deno.json -newer "$binary" | head -n 1)" ]; then
    (task build)
  fi
}

find_deno
choose_route
