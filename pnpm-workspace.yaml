packages:
  - packages/*
  - examples/*

verifyDepsBeforeRun: install

allowBuilds:
  node: true
  esbuild: false
