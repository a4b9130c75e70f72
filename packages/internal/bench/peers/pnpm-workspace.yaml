# A project of its own, so that only the benchmarks install the peers.
packages: []
