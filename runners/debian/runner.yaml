# Not a runner of its own: the final stage of compiled servers, and the network sidecars.
images:
  - {version: "13", tag: "docker.io/library/debian:trixie-slim", digest: "sha256:3a39a0592364683e6bab97937b72cad5a8fa6dcbbee90edb3bb48c7f8e94f258"}
