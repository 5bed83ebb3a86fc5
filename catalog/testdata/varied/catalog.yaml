name: Varied <Flakes>
registry: ghcr.io/example/flakes
