# shellcheck shell=bash
# The benchmarks. Only these install the peers.

run_benchmarks() {
  if [[ ${1:-} == -* ]]; then
    build_native darkwind_bench
    exec build/bin/darkwind_bench "$@"
  fi
  need taskset "to give a server one core (it is part of util-linux)"
  need setpriv "to leave no server running (it is part of util-linux)"
  install_node_modules bench/peers
  node_modules/typescript/bin/tsc --project bench/peers >&2 || die "bench/peers does not fit the peers' own types; see above."
  exec node bench/run.ts "$@"
}
