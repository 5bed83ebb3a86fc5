# flakegen itself. docs/testing-servers.md shows how to use the image.
ARG FLAKES_IMAGE_GO=docker.io/library/golang:1.26-trixie@sha256:7202554ed358a37f41c44e4910ae29bbc5ef0715f289ac637218adbb0ca132dd
ARG FLAKES_IMAGE_DEBIAN=docker.io/library/debian:trixie-slim@sha256:3a39a0592364683e6bab97937b72cad5a8fa6dcbbee90edb3bb48c7f8e94f258

FROM ${FLAKES_IMAGE_GO} AS build
ARG VERSION
WORKDIR /src
COPY . .
RUN --mount=type=cache,id=flakegen-modules,target=/go/pkg/mod --mount=type=cache,id=flakegen-build,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -trimpath -ldflags "-s -X flakegen/internal/cli.version=$VERSION" -o /flakegen ./cmd/flakegen

FROM ${FLAKES_IMAGE_DEBIAN}
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates git \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/*
COPY --from=build /flakegen /usr/local/bin/flakegen
COPY LICENSE /usr/share/doc/flakegen/
ENV HOME=/tmp
WORKDIR /work
USER 65532:65532
ENTRYPOINT ["flakegen"]
