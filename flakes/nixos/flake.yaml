name: nixos
description: Search NixOS packages and options, and those of Home Manager and nix-darwin
category: docs
keywords: [nixpkgs, flakes]
upstream:
  package: mcp-nixos
  package_version: "3.1.0"
  license: MIT
runner: python
build:
  entrypoint: [mcp-nixos]
network: [search.nixos.org, wiki.nixos.org, cache.nixos.org, nix.dev, nix-community.github.io, nix-darwin.github.io, api.flakehub.com, nvf.notashelf.dev, noogle.dev, search.devbox.sh]
tools:
  - nix
  - nix_versions
smoke:
  reaches:
    - {tool: nix_versions, host: search.devbox.sh}
publish_image: true
