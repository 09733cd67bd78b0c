# Sourced by scripts/test. Fetches the pinned hosts and runs tests/real_hosts with no network but loopback.

run_host_tests() {
  npm_install "$TOOLS/hosts/claude-code" @anthropic-ai/claude-code@2.1.358
  npm_install "$TOOLS/hosts/codex" @openai/codex@0.177.3
  npm_install "$TOOLS/hosts/gemini-cli" @google/gemini-cli@0.72.0
  conda_install "$TOOLS/hosts/node" "nodejs=24"
  PATH=$TOOLS/hosts/node/bin:$PATH npm_install "$TOOLS/hosts/openclaw" openclaw@2026.9.6
  PATH=$TOOLS/hosts/node/bin:$PATH npm_install "$TOOLS/hosts/qwen-code" @qwen-code/qwen-code@0.24.4
  PATH=$TOOLS/hosts/node/bin:$PATH npm_install "$TOOLS/hosts/pi" @earendil-works/pi-coding-agent@1.10.0
  npm_install "$TOOLS/hosts/copilot-cli" @github/copilot@1.0.102
  npm_install "$TOOLS/hosts/opencode" opencode-ai@1.19.5

  [ $# -gt 0 ] || set -- tests/real_hosts
  # Modules are fetched while the network is still there.
  routed test --quiet --no-check --no-run tests/real_hosts
  set -- "$ROOT/scripts/deno" test --quiet --no-check --allow-all --parallel "$@"
  if has ip && unshare --map-root-user --net --mount true 2>/dev/null; then
    say "Hosts run in a loopback-only network namespace."
    unshare --map-root-user --net --mount sh -ec '
      ip link set lo up
      case $PWD in /tmp/*) ;; *) mount -t tmpfs tmpfs /tmp ;; esac
      exec "$@"' sh "$@"
  else
    say "No network namespace can be made here; hosts are only pointed at the mock on loopback."
    "$@"
  fi
}
