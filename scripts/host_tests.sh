# Sourced by scripts/test. Fetches the pinned hosts and runs tests/real_hosts with no network but loopback.

run_host_tests() {
  "$ROOT/scripts/fetch_hosts"
  [ $# -gt 0 ] || set -- tests/real_hosts/openclaw_test.ts tests/real_hosts # The longest first.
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
