# Written by: flakegen bundle coding filesystem git github sequentialthinking
# Start one server with: docker compose --progress quiet run --rm -T mcp-filesystem
# Each flake reads the .env in its own folder.
name: bundle-coding
x-description: "Read and edit a project, work with its git history and GitHub, and plan in steps"
include:
  - ../../filesystem/compose.yaml
  - ../../git/compose.yaml
  - ../../github/compose.yaml
  - ../../sequentialthinking/compose.yaml
