"""The benchmark: fixed, seeded games through the real firmware. docs/performance.md explains it."""
