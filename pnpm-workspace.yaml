packages:
  - packages/*
  - property-tests
ignoredBuiltDependencies:
  - esbuild
  - protobufjs
